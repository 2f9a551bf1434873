#ifndef AG_BASE_SPELLING_H
#define AG_BASE_SPELLING_H

/* The index of the name that `word` is probably a misspelling of, or -1. */
int ag_nearest_name(const char *word, const char *const *names, int count);

#endif
