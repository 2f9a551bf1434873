/* The real-time clock, for programs that pace their own frames. Any thread may read it. */
#ifndef AFTERGLOW_CLOCK_H
#define AFTERGLOW_CLOCK_H

#include "api.h"

AG_API_BEGIN

/* Returns the seconds since an arbitrary moment. It never runs backwards, even if the date is
 * changed. */
double ag_clock_seconds(void);

AG_API_END

#endif
