import { listOf, howOften } from '../../util/wording';
import { defineKind, type EventFacts } from '../kind';
import { LINKS } from '../links';
import { klog } from '../samples';

export default defineKind({
  id: 'api-missing',
  label: 'missing API',
  summary: 'A client asks for a resource type or version that the cluster does not serve.',
  meaning: 'The client needs a resource type that this cluster does not have, so that part of its work is not done.',
  harmless: 'For a minute while a CRD is being installed or deleted.',
  causes: [
    'Its CRD is not installed.',
    'The client is too old or too new for the cluster, and asks for a version that is not served.',
  ],
  checks: [
    { purpose: 'See whether the resource is served, and in which version.', command: 'kubectl api-resources' },
    { purpose: 'See which CRDs are installed.', command: 'kubectl get crds' },
  ],
  link: LINKS.deprecations,

  phrase: () => 'a missing API',
  phraseWithSubject: ({ worst }, name) => (worst.subject?.type === 'api' ? `the missing API ${name}` : ''),
  readsError: true,
  subject(event) {
    const name = typeIn(event);
    return name ? { type: 'api', name } : undefined;
  },
  burstGapMs: 60_000,
  burstWeight: 30,
  burstKey: (event) => event.writer,
  describeBurst(events, { best }) {
    const types = [...new Set(events.flatMap((event) => typeIn(event) ?? []))];
    const what = types.length > 0 ? listOf(types) : 'a resource type';
    const verb = types.length > 1 ? 'are' : 'is';
    return {
      title: `${best.program.name ?? 'The client'} asks for ${what}, which ${verb} not served by this cluster${howOften(events)}`,
    };
  },

  messages: [
    {
      id: 'resource-gone',
      title: 'A resource type does not exist',
      pattern:
        /(?:(?:[Ff]ailed to (?:list|watch)) \*?(?<type>[\w.]{1,100}|\S{1,200}, Resource=\w+): )?the server could not find the requested resource(?: \(\w+ (?<resource>[\w.-]{1,253})\))?/,
      quotable: 'other',
      // At Info it is usually a test of whether an optional API is there.
      atInfo: 'never',
      harm: 'brief',
      routineAt: 'start-or-stop',
      meaning: 'The client asks for a resource that the apiserver does not serve.',
      harmless: 'For a minute after a CRD is deleted.',
      sample: klog('E', 'sync.go', 'the server could not find the requested resource'),
    },
    {
      id: 'kind-not-served',
      title: 'A kind is not served',
      pattern:
        /no matches for (?:kind "(?<type>\w{1,100})" in (?:version|group) "(?<version>[^"]{0,253})"|(?<resource>[\w./-]{1,253}, Resource=\w{0,80}))/,
      quotable: 'unavailable',
      harm: 'brief',
      lastsAfterMs: 15_000,
      meaning: 'Discovery lists no such kind in this version. A controller that watches it cannot start.',
      harmless: 'For a moment, when the controller is installed together with its CRD.',
      sample: klog('E', 'kind.go', 'no matches for kind "Cart" in version "shop.test/v1"'),
    },
  ],
});

function typeIn({ match: { values } }: EventFacts): string | undefined {
  const { type, version, resource } = values;
  // Informers for any resource have a Go type that says nothing.
  if (!type || /Unstructured|PartialObjectMetadata/.test(type)) return resource?.replace(/, Resource=$/, '');
  return version ? `${type} (${version})` : type;
}
