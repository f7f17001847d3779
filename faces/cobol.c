/* libmqmcb: the COBOL names of the verbs. Each forwards to the one library that holds the logic. */

#define P3 void *a, void *b, void *c
#define P4 P3, void *d
#define P5 P4, void *e
#define P6 P5, void *f
#define P8 P6, void *g, void *h
#define P9 P8, void *i
#define P10 P9, void *j
#define P11 P10, void *k

#define A3 a, b, c
#define A4 A3, d
#define A5 A4, e
#define A6 A5, f
#define A8 A6, g, h
#define A9 A8, i
#define A10 A9, j
#define A11 A10, k

#define VERB(name, target, count)          \
    int carteiro_cobol_##target(P##count); \
    int name(P##count) { return carteiro_cobol_##target(A##count); }

/* The second name is that of the z/OS batch stub. */
#define VERBS(name, stub, target, count) VERB(name, target, count) VERB(stub, target, count)

VERBS(MQCONN, CSQBCONN, conn, 4)
VERBS(MQCONNX, CSQBCONX, connx, 5)
VERBS(MQDISC, CSQBDISC, disc, 3)
VERB(MQBEGIN, begin, 4)
VERBS(MQCMIT, CSQBCOMM, cmit, 3)
VERBS(MQBACK, CSQBBACK, back, 3)
VERBS(MQOPEN, CSQBOPEN, open, 6)
VERBS(MQCLOSE, CSQBCLOS, close, 5)
VERBS(MQINQ, CSQBINQ, inq, 10)
VERBS(MQSET, CSQBSET, set, 10)
VERBS(MQPUT, CSQBPUT, put, 8)
VERBS(MQPUT1, CSQBPUT1, put1, 8)
VERBS(MQGET, CSQBGET, get, 9)
VERB(MQXCNVC, xcnvc, 11)
