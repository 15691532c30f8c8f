const DRAG_THRESHOLD_PX = 3;

export interface Gesture {
  /** Distances are from where the pointer went down. */
  move(dx: number, dy: number): void;
  click(): void;
}

/** Distinguishes drags from clicks. `begin` is called on pointer down, and returns the handlers for both. */
export function onDrag(target: HTMLElement, begin: (down: PointerEvent) => Gesture | undefined): void {
  target.addEventListener('pointerdown', (down) => {
    const gesture = down.button === 0 && begin(down);
    if (!gesture) return;
    const ended = new AbortController();
    const options = { signal: ended.signal };
    let hasMoved = false;
    const move = ({ clientX, clientY }: PointerEvent): void => {
      const [dx, dy] = [clientX - down.clientX, clientY - down.clientY];
      hasMoved ||= Math.hypot(dx, dy) > DRAG_THRESHOLD_PX;
      if (hasMoved) gesture.move(dx, dy);
    };
    target.setPointerCapture(down.pointerId);
    target.addEventListener('pointermove', move, options);
    target.addEventListener('pointerup', () => hasMoved || gesture.click(), options);
    target.addEventListener('lostpointercapture', () => ended.abort(), options);
  });
}

/**
 * Returns a function that schedules `paint` for the next animation frame. Several calls in one frame paint only once.
 */
export function oncePerFrame(paint: () => void): () => void {
  let isScheduled = false;
  return () => {
    if (isScheduled) return;
    isScheduled = true;
    requestAnimationFrame(() => {
      isScheduled = false;
      paint();
    });
  };
}
