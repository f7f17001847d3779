/* Reads lines such as "MQGMO 512", makes a call in which that option is at home, and prints the
 * completion and reason codes. Each has a new connection and a new queue, made from MODEL. */
#include "mqi.h"

#define INPUT (MQOO_INPUT_AS_Q_DEF | MQOO_INPUT_SHARED | MQOO_INPUT_EXCLUSIVE)
#define FOR_BROWSERS                                                                             \
    (MQGMO_LOCK | MQGMO_MARK_BROWSE_HANDLE | MQGMO_MARK_BROWSE_CO_OP | MQGMO_UNMARK_BROWSE_HANDLE | \
     MQGMO_UNMARK_BROWSE_CO_OP | MQGMO_UNMARKED_BROWSE_MSG)

static char family[8];
static MQLONG option;

static int is(const char *name) { return strcmp(family, name) == 0; }

static void probe_put(void) {
    MQMD md = MD_WITH(Version, MQMD_VERSION_2);
    MQPMO pmo = default_pmo;
    MQOD od = od_for("Q");
    SET(md.ReplyToQ, "Q");
    *(is("MQRO") ? &md.Report : is("MQMF") ? &md.MsgFlags : &pmo.Options) = option;
    OK(put(0, "context"));
    OK(get(0));
    pmo.Context = queue;
    MQPUT(hconn, queue, &md, &pmo, 4, "data", &cc, &rc);
    if (rc == MQRC_OPTIONS_ERROR) MQPUT1(hconn, &od, &md, &pmo, 4, "data", &cc, &rc);
}

static void probe_get(void) {
    MQMD md = MD_WITH(Version, MQMD_VERSION_2);
    MQGMO gmo = default_gmo;
    gmo.Version = MQGMO_VERSION_3;
    gmo.Options = MQGMO_BROWSE_FIRST | (is("MQGMO") && option == MQGMO_UNLOCK ? MQGMO_LOCK : 0);
    OK(put(0, "under the cursor"));
    OK(put(0, "next"));
    OK(MQGET(hconn, queue, &md, &gmo, sizeof text, text, &length, &cc, &rc));
    gmo.MatchOptions = is("MQMO") ? option : MQMO_NONE;
    gmo.Options = is("MQMO") ? MQGMO_NONE : option | (option & FOR_BROWSERS ? MQGMO_BROWSE_FIRST : 0);
    MQGET(hconn, queue, &md, &gmo, sizeof text, text, &length, &cc, &rc);
}

static void probe(void) {
    if (is("MQCNO")) return connect_with(option);
    OK(connect_with(MQCNO_NONE));
    if (is("MQOO"))
        return open_queue("MODEL", option | MQOO_BROWSE | MQOO_OUTPUT | (option & INPUT ? 0 : MQOO_INPUT_SHARED));
    OK(open_queue("MODEL", EVERY_ACCESS | MQOO_CO_OP | MQOO_SAVE_ALL_CONTEXT | MQOO_SET_ALL_CONTEXT));
    if (is("MQCO"))
        close_queue(option);
    else if (is("MQGMO") || is("MQMO"))
        probe_get();
    else
        probe_put();
}

CASE(each_option_on_standard_input) {
    while (scanf("%7s %i", family, &option) == 2) {
        probe();
        printf("%d %d\n", cc, rc);
        disconnect();
    }
}
