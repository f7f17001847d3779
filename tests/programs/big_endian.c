/* A COBOL compiler other than GnuCOBOL, played by C: all by reference, big-endian, and no libcob. */
#include "case.h"

#include <arpa/inet.h>
#include <stdint.h>

typedef uint32_t Word;
int MQCONN(void *, void *, void *, void *);
int MQDISC(void *, void *, void *);
int MQCMIT(void *, void *, void *);
int MQOPEN(void *, void *, void *, void *, void *, void *);
int MQPUT(void *, void *, void *, void *, void *, void *, void *, void *);
int MQGET(void *, void *, void *, void *, void *, void *, void *, void *, void *);
int MQINQ(void *, void *, void *, void *, void *, void *, void *, void *, void *, void *);

#define WORD(value) (&(Word){htonl(value)})
#define GIVES(expected, verb, ...)                   \
    do {                                             \
        EQUAL(verb(__VA_ARGS__, &cc, &rc), 0);       \
        EQUAL(ntohl(rc), expected);                  \
        EQUAL(ntohl(cc), expected ? 2 : 0);          \
    } while (0)

/* Version 1 of each structure, with only the fields that matter here. */
typedef struct { char id[4]; Word version, type; char name[48], rest[108]; } Od;
typedef struct { char id[4]; Word version, report, type, expiry, unused[5], priority, persistence; char rest[276]; } Md;
typedef struct { char id[4]; Word version, options; char rest[116]; } Options;

CASE(without_libcob_integers_are_big_endian) {
    Word hconn, hobj, cc, rc, length, depth;
    Od od = {"OD  ", htonl(1), htonl(1), "Q"};
    Md sent = {"MD  ", htonl(1), 0, htonl(8), htonl(-1), {0}, htonl(7), htonl(1)}, got = {"MD  ", htonl(1)};
    Options under_syncpoint = {"PMO ", htonl(1), htonl(2)}, gmo = {"GMO ", htonl(1)};
    char buffer[9] = "";
    GIVES(2058, MQCONN, "QM2", &hconn);
    GIVES(0, MQCONN, "QM1", &hconn);
    CHECK(ntohl(hconn) <= 999999999);
    GIVES(0, MQOPEN, &hconn, &od, WORD(2 + 16 + 32), &hobj);
    GIVES(0, MQPUT, &hconn, &hobj, &sent, &under_syncpoint, WORD(3), "big");
    GIVES(2033, MQGET, &hconn, &hobj, &got, &gmo, WORD(8), buffer, &length);
    GIVES(0, MQCMIT, &hconn);
    GIVES(0, MQINQ, &hconn, &hobj, WORD(1), WORD(3), WORD(1), &depth, WORD(0), buffer);
    EQUAL(ntohl(depth), 1);
    GIVES(0, MQGET, &hconn, &hobj, &got, &gmo, WORD(8), buffer, &length);
    CHECK(strcmp(buffer, "big") == 0 && ntohl(length) == 3 && ntohl(got.priority) == 7 && ntohl(got.version) == 1);
    GIVES(0, MQDISC, &hconn);
}
