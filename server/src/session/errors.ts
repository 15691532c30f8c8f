/** The session was closed while a caller was waiting for its investigation. */
export class SessionClosedError extends Error {
  constructor() {
    super('The log was closed.');
  }
}

/** A clock shift cannot be applied. The message is for the user. */
export class ClockShiftError extends Error {}

/** A shift names a file that is not among the logs. */
export class UnknownLogError extends Error {
  constructor(readonly file: string) {
    super(`"${file}" is none of the logs`);
  }
}
