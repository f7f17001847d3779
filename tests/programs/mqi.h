/* Shorthands for the MQI, on the default queue manager and its queue Q. Each call leaves its
 * outcome in the thread's `cc` and `rc`, which OK, WARNS and FAILS check. */
#ifndef MQI_H
#define MQI_H

#include "case.h"

#include <cmqc.h>

#define EVERY_ACCESS (MQOO_INPUT_SHARED | MQOO_BROWSE | MQOO_OUTPUT | MQOO_INQUIRE | MQOO_SET)
#define MIB (1 << 20)

#define ENDS_WITH(comp_code, reason, call)                                                     \
    do {                                                                                       \
        cc = rc = -1;                                                                          \
        call;                                                                                  \
        if (cc != (comp_code) || rc != (reason))                                               \
            FAIL("%s gave %d and %d, not %d and %d", #call, cc, rc, comp_code, (int)(reason)); \
    } while (0)
#define OK(call) ENDS_WITH(MQCC_OK, MQRC_NONE, call)
#define WARNS(reason, call) ENDS_WITH(MQCC_WARNING, reason, call)
#define FAILS(reason, call) ENDS_WITH(MQCC_FAILED, reason, call)

#define GOT(expected) (strcmp(text, expected) == 0 ? (void)0 : FAIL("got '%s', not '%s'", text, expected))
#define GETS(options, expected)                                                                \
    do {                                                                                       \
        OK(get(options));                                                                      \
        GOT(expected);                                                                         \
    } while (0)
#define IS_EMPTY() FAILS(MQRC_NO_MSG_AVAILABLE, get(MQGMO_NO_WAIT))
/* A fixed-width field holds `expected`, padded with blanks. */
#define HOLDS(field, expected) \
    (is_padded(field, sizeof field, expected) ? (void)0 : FAIL("%s is '%.*s'", #field, (int)sizeof field, field))
#define MQSC(command) SHELL("echo \"" command "\" | runmqsc >mqsc.out || { cat mqsc.out >&2; false; }")

/* Makes a call on another handle than `queue`. */
#define ON(handle, call)                                                                       \
    do {                                                                                       \
        MQHOBJ kept_ = queue;                                                                  \
        queue = (handle);                                                                      \
        call;                                                                                  \
        queue = kept_;                                                                         \
    } while (0)

static const MQMD default_md = {MQMD_DEFAULT};
static const MQOD default_od = {MQOD_DEFAULT};
static const MQPMO default_pmo = {MQPMO_DEFAULT};
static const MQGMO default_gmo = {MQGMO_DEFAULT};
static const MQCNO default_cno = {MQCNO_DEFAULT};

static __thread MQLONG cc, rc;
static __thread MQHCONN hconn;
static __thread MQHOBJ queue;
/* The last message got: its descriptor, whole length and first bytes. */
static __thread MQMD got;
static __thread MQLONG length;
static __thread char text[256];

static inline int is_padded(const char *field, size_t width, const char *expected) {
    size_t used = strlen(expected);
    for (size_t i = 0; i < width; i++)
        if (field[i] != (i < used ? expected[i] : ' ')) return 0;
    return 1;
}

/* Pads with NULs, as C programs do. */
#define SET(field, value) (memset(field, 0, sizeof field), memcpy(field, value, strlen(value)))

static inline void connect_to(const char *name) { MQCONN((char *)name, &hconn, &cc, &rc); }
static inline void disconnect(void) { MQDISC(&hconn, &cc, &rc); }
static inline void commit(void) { MQCMIT(hconn, &cc, &rc); }
static inline void back_out(void) { MQBACK(hconn, &cc, &rc); }
static inline void close_queue(MQLONG options) { MQCLOSE(hconn, &queue, options, &cc, &rc); }

static inline void connect_with(MQLONG options) {
    MQCNO cno = default_cno;
    cno.Options = options;
    MQCONNX((char *)"", &cno, &hconn, &cc, &rc);
}

static inline MQOD od_for(const char *name) {
    MQOD od = default_od;
    SET(od.ObjectName, name);
    return od;
}

static inline void open_queue(const char *name, MQLONG options) {
    MQOD od = od_for(name);
    MQOPEN(hconn, &od, options, &queue, &cc, &rc);
}

static inline void start_with(MQLONG options) {
    OK(connect_with(options));
    OK(open_queue("Q", EVERY_ACCESS));
}

static inline void start(void) { start_with(MQCNO_NONE); }

static inline void put_bytes(MQMD *md, MQLONG options, const void *data, MQLONG bytes) {
    MQPMO pmo = default_pmo;
    pmo.Options = options;
    MQPUT(hconn, queue, md, &pmo, bytes, (void *)data, &cc, &rc);
}

static inline void put_as(MQMD md, MQLONG options, const char *body) { put_bytes(&md, options, body, strlen(body)); }
static inline void put(MQLONG options, const char *body) { put_as(default_md, options, body); }

/* The default descriptor, but for one field. */
#define MD_WITH(field, value) ({ MQMD md_ = default_md; md_.field = (value); md_; })
#define MD_WITH_ID(field, value) ({ MQMD md_ = default_md; SET(md_.field, value); md_; })

static inline void get_bytes(MQMD md, MQLONG options, void *buffer, MQLONG room) {
    MQGMO gmo = default_gmo;
    gmo.Options = options;
    gmo.WaitInterval = PATIENCE_MS;
    got = md;
    MQGET(hconn, queue, &got, &gmo, room, buffer, &length, &cc, &rc);
}

static inline void get_as(MQMD md, MQLONG options) {
    memset(text, 0, sizeof text);
    get_bytes(md, options, text, sizeof text - 1);
}

static inline void get(MQLONG options) { get_as(default_md, options); }

static inline MQLONG inquire(MQLONG selector) {
    MQLONG value = -99;
    OK(MQINQ(hconn, queue, 1, &selector, 1, &value, 0, NULL, &cc, &rc));
    return value;
}

static inline MQLONG depth(void) { return inquire(MQIA_CURRENT_Q_DEPTH); }

static inline void set_attribute(MQLONG selector, MQLONG value) {
    MQSET(hconn, queue, 1, &selector, 1, &value, 0, NULL, &cc, &rc);
}

/* Bytes that depend on the seed and on their place, so that a mix-up shows. */
static inline char *patterned(unsigned seed, size_t bytes) {
    char *data = (char *)malloc(bytes + 1);
    CHECK(data);
    for (size_t i = 0; i < bytes; i++) data[i] = (char)((seed = seed * 1664525 + 1013904223) >> 24);
    return data;
}

static inline void put_pattern(MQLONG persistence, MQLONG options, unsigned seed, MQLONG bytes) {
    MQMD md = MD_WITH(Persistence, persistence);
    char *data = patterned(seed, bytes);
    put_bytes(&md, options, data, bytes);
    free(data);
}

static inline void get_pattern(MQLONG options, unsigned seed, MQLONG bytes) {
    char *expected = patterned(seed, bytes), *buffer = (char *)malloc(bytes + 1);
    get_bytes(default_md, options, buffer, bytes);
    if (cc == MQCC_OK && (length != bytes || memcmp(buffer, expected, bytes) != 0))
        FAIL("%d bytes are not message %u of %d", length, seed, bytes);
    free(expected);
    free(buffer);
}

static inline int has_status(const char *status) {
    char line[99];
    snprintf(line, sizeof line, "dspmq -m QM1 | grep -qF 'STATUS(%s)'", status);
    return system(line) == 0;
}

/* -1 unless it is running. */
static inline pid_t queue_manager_pid(void) {
    return number_from("carteiro status --json 2>/dev/null | awk '/\"running\"/ { up = 1 } up && /\"pid\"/ { print $2 + 0 }'");
}

static inline void kill_queue_manager(void) {
    pid_t pid = queue_manager_pid();
    CHECK(pid > 0 && kill(pid, SIGKILL) == 0);
    EVENTUALLY(has_status("Ended unexpectedly"));
}

/* Each of these two breaks the connection without an MQDISC, and makes a new one. */
static inline void crash_and_reconnect(void) {
    kill_queue_manager();
    start();
}

static inline void restart_and_reconnect(void) {
    SHELL("endmqm -i QM1 >/dev/null && strmqm QM1 >/dev/null");
    start();
}

#endif
