// The lines that divide `minikube logs`, `tail` and `kubectl cluster-info dump` into one section for each program.
const MARKER = /^(?:\* )?(?:==> (.{1,200}) <==|==== START logs for (?:container )?(.{1,300}) ====|==== END logs for )/;

/** The name of the section that starts with this line. Empty if one ends, and undefined for any other line. */
export function sectionStartedBy(text: string): string | undefined {
  const marker = MARKER.exec(text);
  return marker ? (marker.at(1) ?? marker.at(2) ?? '') : undefined;
}
