/** A stretch of the caller's text: `text.slice(start, end)`. */
export interface Span {
  text: string;
  start: number;
  end: number;
}

/** A sentence as the segmenter reports it. `score` is the probability that a sentence ends where this one does. */
export interface Segment extends Span {
  score: number;
}

/** A syntactic word: the ten columns of CoNLL-U, with `_` for an empty one. */
export interface Word {
  /** Counted from 1 in each sentence. */
  id: number;
  form: string;
  lemma: string;
  upos: string;
  xpos: string;
  feats: string;
  /** 0 is the root, and null an unknown head. */
  head: number | null;
  deprel: string;
  deps: string;
  misc: string;
  /** Offsets into the document's text, on the words that we cut from it. */
  start?: number;
  end?: number;
}

/** Several words written as one token: the words with ids `first` to `last`. */
export interface Multiword {
  first: number;
  last: number;
  form: string;
  feats: string;
  misc: string;
}

/** A node of the enhanced graph alone. It follows the word with id `after`; `columns` are FORM to MISC. */
export interface EmptyNode {
  after: number;
  index: number;
  columns: string[];
}

/** A sentence with its tree. One that is known only as text has no words. */
export interface Sentence extends Span {
  score?: number;
  /** Whether it opens a paragraph. */
  newParagraph: boolean;
  /** Whole comment lines, `#` included. */
  comments: string[];
  words: Word[];
  multiwords: Multiword[];
  emptyNodes: EmptyNode[];
  /** Where it starts in the file that it was read from. */
  line?: number;
}

/** The one document type. Its sentences are spans of `text`, in order, and a blank line parts its paragraphs. */
export interface Document {
  id?: string;
  genre?: string;
  /** What else a corpus says of it, such as `source` and `domain`. */
  meta?: Record<string, string>;
  /** Set on a later part of a document that is read in parts. */
  continued?: boolean;
  /** Set on a run of sentences from a file that marks no documents. */
  unmarked?: boolean;
  /** Set when its comments are those of a CoNLL file, so that writers add none. */
  verbatim?: boolean;
  /** Set when its forms mark clitics with `+`, as CATiB does, and so differ from its text. */
  clitics?: boolean;
  /** The tokens that its file gave, one for each label. A paragraph mark is an empty span. */
  tokens?: Span[];
  text: string;
  sentences: Sentence[];
}
