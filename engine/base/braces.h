#ifndef AG_BASE_BRACES_H
#define AG_BASE_BRACES_H

/* The brace of some GLSL that most likely lacks its partner, going by indentation. NULL if they all
 * pair up. */
const char *ag_find_unmatched_brace(const char *text);

#endif
