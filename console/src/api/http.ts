import { Store } from "../state/Store";
import { parseJson, writeJson } from "./json";

const CREDENTIALS_KEY = "rowan.authorization";

/** The Authorization header. It lasts as long as the tab. */
export const credentials = new Store(sessionStorage.getItem(CREDENTIALS_KEY));
credentials.subscribe(() => {
  const header = credentials.get();
  if (header === null) {
    sessionStorage.removeItem(CREDENTIALS_KEY);
  } else {
    sessionStorage.setItem(CREDENTIALS_KEY, header);
  }
});

/** Whether the server has turned down the last credentials, or the lack of any. */
export const refused = new Store(false);

export class ApiError extends Error {
  constructor(
    message: string,
    readonly status: number,
    readonly context: Record<string, string> = {},
  ) {
    super(message);
  }
}

const unreachable = () => new ApiError("Rowan cannot be reached. Check that it is still running.", 0);

function failure(status: number, body: string): ApiError {
  if (status === 401) {
    refused.set(true);
  }
  try {
    const reply = JSON.parse(body);
    return new ApiError(reply.errorMessage ?? reply.error ?? body, status, reply.context ?? {});
  } catch {
    return new ApiError(`The server answered with status ${status}.`, status);
  }
}

function headers(contentType: string): Record<string, string> {
  const authorization = credentials.get();
  return {
    "Content-Type": contentType,
    // Asks for a 401 without the challenge that would open the browser's own password box.
    "X-Requested-With": "XMLHttpRequest",
    ...(authorization === null ? {} : { Authorization: authorization }),
  };
}

/** A path whose interpolated parts each stay one segment or one parameter, whatever they hold. */
export function path(fixed: TemplateStringsArray, ...parts: (string | number)[]): string {
  return String.raw(fixed, ...parts.map(encodeURIComponent));
}

export interface Call {
  method?: "GET" | "POST" | "DELETE";
  body?: unknown;
  signal?: AbortSignal;
}

/** Paths are relative, so that the console also works below a proxy's prefix. */
export async function send(target: string, { body, signal, method }: Call = {}): Promise<Response> {
  const response = await fetch(target, {
    method: method ?? (body === undefined ? "GET" : "POST"),
    headers: headers("application/json"),
    body: body === undefined ? undefined : writeJson(body),
    cache: "no-store",
    signal,
  }).catch((error) => {
    throw signal?.aborted ? error : unreachable();
  });
  if (!response.ok) {
    throw failure(response.status, await response.text());
  }
  return response;
}

export async function call<T>(target: string, options?: Call): Promise<T> {
  return parseJson(await (await send(target, options)).text()) as T;
}

/** Posts a file. Only XMLHttpRequest tells how much of a body has been sent. */
export function postFile<T>(target: string, file: File, onProgress: (sent: number) => void, signal: AbortSignal) {
  return new Promise<T>((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", target);
    for (const [name, value] of Object.entries(headers("application/octet-stream"))) {
      request.setRequestHeader(name, value);
    }
    request.upload.onprogress = (event) => onProgress(event.loaded);
    request.onload = () =>
      request.status < 300
        ? resolve(parseJson(request.responseText) as T)
        : reject(failure(request.status, request.responseText));
    request.onerror = () => reject(unreachable());
    request.onabort = () => reject(signal.reason);
    signal.addEventListener("abort", () => request.abort());
    request.send(file);
  });
}
