#ifndef AG_BASE_SPELLING_H
#define AG_BASE_SPELLING_H

/* Which of the names `word` may be a misspelling of, or -1. */
int ag_nearest_name(const char *word, const char *const *names, int count);

#endif
