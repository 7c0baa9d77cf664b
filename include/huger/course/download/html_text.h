/* The text of simple HTML, as a site's editor or one of our pages has it. */
#ifndef HUGER_COURSE_DOWNLOAD_HTML_TEXT_H
#define HUGER_COURSE_DOWNLOAD_HTML_TEXT_H

#include "huger/base/buffer.h"

/* Without the title and the top heading, which are the site's. */
void html_add_text(Buffer *out, Span html);

#endif
