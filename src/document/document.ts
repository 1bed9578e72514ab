/** A stretch of the caller's text: `text.slice(start, end)`. */
export interface Span {
  text: string;
  start: number;
  end: number;
}

/** What a source's structure says of a stretch of it. */
export interface Context {
  /** The titles of the headings that it lies under, outermost first. */
  headings?: string[];
  /** The page on which it starts, counted from 1. */
  page?: number;
  speaker?: string;
  /** In seconds. */
  startTime?: number;
  endTime?: number;
}

/** A span of a source that may have markup. */
export interface SourceSpan extends Span, Context {
  /** Its text without markup and with wrapped lines joined, where that differs from `text`. */
  plain?: string;
  /** With the option `punctuate`: a sentence's prose with its marks and capitals. */
  punctuated?: string;
}

/** A sentence as the segmenter reports it. `score` is the probability that a sentence ends where this one does. */
export interface Segment extends SourceSpan {
  score: number;
  /** Whether it opens a paragraph. */
  newParagraph?: boolean;
}

/** Where a sentence of the prose came from. Its `text` and offsets are the source's. */
export interface Origin extends Span {
  /** The source between the previous sentence and this one. */
  skipped: string;
  /** What is known of it, and its `plain` text where that differs. */
  context?: Omit<SourceSpan, keyof Span>;
  /** From a span of the sentence's prose to the source. It is left out where the two are the same. */
  spanOf?(start: number, end: number): [start: number, end: number];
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
export interface Sentence extends SourceSpan {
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
