/* The real switch, but for one shell command: $INTERRUPTION runs at the moment that $MOMENT names,
 * such as "after prepare 2" for the second xa_prepare. In it, $PPID is the monitor. */
#include <dlfcn.h>
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <xa.h>

struct xa_switch_t MQRMIXASwitch;
static struct xa_switch_t *real;

static void reach(const char *side, const char *call, int count)
{
    char moment[64];
    snprintf(moment, sizeof moment, "%s %s %d", side, call, count);
    if (strcmp(moment, getenv("MOMENT")) == 0) {
        puts("interrupted");
        fflush(stdout);
        if (system(getenv("INTERRUPTION")) != 0)
            errx(99, "the interruption failed");
    }
}

#define WRAP(call, parameters, arguments)               \
    static int wrapped_##call parameters                \
    {                                                   \
        static int count;                               \
        reach("before", #call, ++count);                \
        int code = real->xa_##call##_entry arguments;   \
        reach("after", #call, count);                   \
        return code;                                    \
    }
#define WRAP_WITH_XID(call) WRAP(call, (XID *xid, int rmid, long flags), (xid, rmid, flags))

WRAP_WITH_XID(start)
WRAP_WITH_XID(end)
WRAP_WITH_XID(prepare)
WRAP_WITH_XID(commit)
WRAP_WITH_XID(rollback)
WRAP(recover, (XID *xids, long room, int rmid, long flags), (xids, room, rmid, flags))

__attribute__((constructor)) static void wrap_the_real_switch(void)
{
    void *library = dlopen("libmqmxa64.so", RTLD_NOW);
    if (library == NULL)
        errx(99, "%s", dlerror());
    real = dlsym(library, "MQRMIXASwitch");
    MQRMIXASwitch = *real;
    MQRMIXASwitch.xa_start_entry = wrapped_start;
    MQRMIXASwitch.xa_end_entry = wrapped_end;
    MQRMIXASwitch.xa_prepare_entry = wrapped_prepare;
    MQRMIXASwitch.xa_commit_entry = wrapped_commit;
    MQRMIXASwitch.xa_rollback_entry = wrapped_rollback;
    MQRMIXASwitch.xa_recover_entry = wrapped_recover;
}
