/* Shorthands for messages whose format, code page and encoding matter. */
#ifndef CONVERSION_H
#define CONVERSION_H

#include "mqi.h"

#include <cmqcfc.h>
#include <cmqxc.h>

#define BIG MQENC_NORMAL
#define LITTLE MQENC_REVERSED
#define SWAPPED(value) ((MQLONG)__builtin_bswap32(value))
/* A literal and its length, NULs within it included. */
#define BYTES(literal) literal, (MQLONG)sizeof literal - 1
#define HAS(bytes, literal) CHECK(memcmp(bytes, literal, sizeof literal - 1) == 0)
#define DESCRIBES(structure, ccsid, encoding)                                                  \
    do {                                                                                       \
        EQUAL((structure).CodedCharSetId, ccsid);                                              \
        EQUAL((structure).Encoding, encoding);                                                 \
    } while (0)
#define RETURNED(literal, ccsid, encoding)                                                     \
    do {                                                                                       \
        EQUAL(length, sizeof literal - 1);                                                     \
        HAS(buffer, literal);                                                                  \
        DESCRIBES(got, ccsid, encoding);                                                       \
    } while (0)

#define HELLO_IN_EBCDIC "\xC8\xC5\xD3\xD3\xD6"

static _Alignas(8) char buffer[4096];

static inline void put_written(const char *format, MQLONG ccsid, MQLONG encoding, const void *data, MQLONG bytes) {
    MQMD md = MD_WITH(Persistence, MQPER_NOT_PERSISTENT);
    memcpy(md.Format, format, sizeof md.Format);
    md.CodedCharSetId = ccsid, md.Encoding = encoding;
    OK(put_bytes(&md, MQPMO_NONE, data, bytes));
}

static inline void put_text(MQLONG ccsid, const char *data, MQLONG bytes) {
    put_written(MQFMT_STRING, ccsid, LITTLE, data, bytes);
}

/* The rest of the buffer is left as asterisks. */
static inline void convert_within(MQLONG room, MQLONG options, MQLONG ccsid, MQLONG encoding) {
    MQMD md = MD_WITH(CodedCharSetId, ccsid);
    md.Encoding = encoding;
    memset(buffer, '*', sizeof buffer);
    get_bytes(md, MQGMO_CONVERT | options, buffer, room);
}

static inline void convert(MQLONG ccsid, MQLONG encoding) { convert_within(sizeof buffer, 0, ccsid, encoding); }

/* Puts the message that was just got, as its descriptor describes it. */
static inline void put_back(void) { put_written(got.Format, got.CodedCharSetId, got.Encoding, buffer, length); }

static inline MQDLH dead_letter_over(const char *format, MQLONG ccsid, MQLONG encoding) {
    MQDLH dlh = {MQDLH_DEFAULT};
    memcpy(dlh.Format, format, sizeof dlh.Format);
    dlh.Reason = MQRC_Q_FULL, dlh.CodedCharSetId = ccsid, dlh.Encoding = encoding;
    SET(dlh.DestQName, "HELLO");
    return dlh;
}

#endif
