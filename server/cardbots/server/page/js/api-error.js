// How a call fails, whoever answers it.

export class ApiError extends Error {
  /** @param {string} code A Connect code, such as "invalid_argument". @param {string} message */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}
