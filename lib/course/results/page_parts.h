/* Finds and replaces parts of a page that we wrote, by the markup that opens and closes them. No text of a
 * student's can look like that markup, as its < is escaped. */
#ifndef HUGER_COURSE_RESULTS_PAGE_PARTS_H
#define HUGER_COURSE_RESULTS_PAGE_PARTS_H

#include "huger/base/buffer.h"

/* What stands between the first `opening` and the `closing` after it. It has no data where they are not
 * there.
 */
Span page_part(Span page, const char *opening, const char *closing);
/* Replaces the first such part, with its opening and its closing. False where there is none. */
bool page_replace_part(Buffer *page, const char *opening, const char *closing, const char *html);

#endif
