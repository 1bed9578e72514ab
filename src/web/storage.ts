/** Keeps the page's state in the browser. Each tab has a record of its own, and a new tab starts from the latest. */

/** Of the database and its records. A browser that holds a later format refuses to open it, which leaves it whole. */
const FORMAT = 1;
const MOST_TABS = 10;

interface Stored<State> {
  tab: string;
  time: number;
  state: State;
}

const resultOf = <Value>(request: IDBRequest<Value>): Promise<Value> =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

export class Storage<State> {
  private constructor(
    private readonly database: IDBDatabase,
    private readonly tab: string,
  ) {}

  static async open<State>(): Promise<Storage<State>> {
    const request = indexedDB.open("fasila", FORMAT);
    request.onupgradeneeded = () =>
      request.result.createObjectStore("tabs", { keyPath: "tab" }).createIndex("time", "time");
    const database = await resultOf(request);
    database.onversionchange = () => database.close();
    const tab = sessionStorage.getItem("fasila-tab") ?? `${Date.now()} ${Math.random()}`;
    sessionStorage.setItem("fasila-tab", tab);
    return new Storage(database, tab);
  }

  async load(): Promise<State | undefined> {
    const tabs = this.database.transaction("tabs", "readwrite").objectStore("tabs");
    const keys = await resultOf(tabs.index("time").getAllKeys());
    const wanted = keys.includes(this.tab) ? this.tab : keys.at(-1);
    for (const key of keys.slice(0, -MOST_TABS)) if (key !== wanted) tabs.delete(key);
    return wanted === undefined ? undefined : (await resultOf<Stored<State>>(tabs.get(wanted))).state;
  }

  save(state: State): Promise<void> {
    return this.write((tabs) => tabs.put({ tab: this.tab, time: Date.now(), state } satisfies Stored<State>));
  }

  /** Forgets the records of all tabs. */
  clear(): Promise<void> {
    return this.write((tabs) => tabs.clear());
  }

  private write(change: (tabs: IDBObjectStore) => void): Promise<void> {
    return new Promise((resolve, reject) => {
      const transaction = this.database.transaction("tabs", "readwrite");
      transaction.oncomplete = () => resolve();
      transaction.onabort = () => reject(transaction.error);
      change(transaction.objectStore("tabs"));
      // It then goes through even if the page is reloaded at once.
      transaction.commit();
    });
  }
}
