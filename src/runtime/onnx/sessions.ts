import { openSession, type Session } from "./session.ts";

/** An ONNX file, with the time of its last change. */
export interface GraphFile {
  path: string;
  modified: number;
}

/** The sessions that a thread keeps open by path. A file that has changed is opened again. */
export class SessionCache {
  private readonly opened = new Map<string, { modified: number; session: Promise<Session> }>();

  get({ path, modified }: GraphFile): Promise<Session> {
    const kept = this.opened.get(path);
    if (kept?.modified === modified) return kept.session;
    const session = openSession(path);
    this.opened.set(path, { modified, session });
    session.catch(() => this.opened.delete(path));
    return session;
  }
}
