package io.mainbeam.value.mask;

/** Reads and writes the values of one type. An instance does only one of the two. */
interface Mask extends TextParser, TextFormatter {}
