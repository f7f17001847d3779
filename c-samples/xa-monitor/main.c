/* A small transaction monitor. It calls a COBOL service again and again, each time in a new XA
 * transaction. Kill it or the queue manager at any moment: each transaction still happens once.
 *
 *   xa-monitor [-s SWITCH-LIBRARY] LOG QMGR [SERVICE [DATA]]
 *   xa-monitor [-s SWITCH-LIBRARY] -t INITQ LOG QMGR SERVICE...
 *
 * LOG is the monitor's own file, which it creates. Without SERVICE it only recovers.
 * SERVICE is a module, by its path or on COB_LIBRARY_PATH, without ".so". Its one parameter is
 * DATA, as PIC X(1024), and its RETURN-CODE is one of `enum verdict`.
 * It must not be IS INITIAL, for GnuCOBOL 3.1 then returns 0 whatever it sets.
 *
 * With -t, each trigger on INITQ runs its APPLICID once, with the MQTMC2 as DATA. It must be one
 * of the SERVICEs, for anyone may write a trigger, and libcob would call any function by name.
 *
 * To build it, after `. setmqenv -s`:  cobc -x -o xa-monitor *.c -ldl -lmqm
 */
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <libcob.h>

#include "coordinator.h"
#include "decision-log.h"
#include "initiation-queue.h"

/* Any other RETURN-CODE rolls back, and ends the monitor with status 1. */
enum verdict { COMMIT_AND_REPEAT = 0, COMMIT_AND_STOP = 4, ROLL_BACK_AND_REPEAT = 8 };

enum { DATA_BYTES = 1024 };

static void usage(void)
{
    fputs("Usage: xa-monitor [-s SWITCH-LIBRARY] LOG QMGR [SERVICE [DATA]]\n"
          "       xa-monitor [-s SWITCH-LIBRARY] -t INITQ LOG QMGR SERVICE...\n",
          stderr);
    exit(2);
}

static int call(const char *service, const void *data, size_t length)
{
    char area[DATA_BYTES];
    void *parameters[] = {area};

    memset(area, ' ', sizeof area);
    memcpy(area, data, length);
    int verdict = cob_call(service, 1, parameters);
    /* As under CICS, the next transaction finds working storage as the program declares it. */
    cob_cancel(service);
    return verdict;
}

/* Returns the status to exit with. */
static int serve(const char *service, const char *data)
{
    if (strlen(data) > DATA_BYTES)
        errx(2, "DATA is longer than %d bytes", DATA_BYTES);
    cob_init(0, NULL);
    if (cob_resolve(service) == NULL)
        errx(1, "%s", cob_resolve_error());

    for (;;) {
        begin_transaction();
        int verdict = call(service, data, strlen(data));
        bool commit = verdict == COMMIT_AND_REPEAT || verdict == COMMIT_AND_STOP;
        /* If an outage took the work away, the service's verdict on that work is void. */
        if (!end_transaction(commit) || verdict == COMMIT_AND_REPEAT || verdict == ROLL_BACK_AND_REPEAT)
            continue;
        if (!commit)
            warnx("%s failed with RETURN-CODE %d, and was rolled back", service, verdict);
        cob_tidy();
        return commit ? 0 : 1;
    }
}

/* Work that is rolled back or lost returns to its queue, which then triggers again. */
static void run_task(const MQTMC2 *trigger, char **services)
{
    char service[sizeof trigger->ApplId + 1] = "";

    memcpy(service, trigger->ApplId, sizeof trigger->ApplId);
    service[strcspn(service, " ")] = '\0';
    while (*services && strcmp(*services, service) != 0)
        services++;
    if (*services == NULL) {
        warnx("discarded a trigger whose APPLICID is not one of this monitor's services");
        return;
    }
    begin_transaction();
    int verdict = call(service, trigger, sizeof *trigger);
    bool commit = verdict == COMMIT_AND_REPEAT || verdict == COMMIT_AND_STOP;
    if (end_transaction(commit) && !commit) {
        warnx("%s failed with RETURN-CODE %d, and was rolled back", service, verdict);
        /* Its next trigger is already there, and may fail in the same way. */
        sleep(1);
    }
}

static void serve_triggers(const char *queue_manager, const char *initiation_queue, char **services)
{
    cob_init(0, NULL);
    for (char **service = services; *service; service++)
        if (cob_resolve(*service) == NULL)
            errx(1, "%s", cob_resolve_error());
    open_initiation_queue(queue_manager, initiation_queue);
    for (MQTMC2 trigger; next_trigger(&trigger);)
        run_task(&trigger, services);
    cob_tidy();
}

int main(int argc, char **argv)
{
    const char *switch_library = "libmqmxa64.so";
    const char *initiation_queue = NULL;

    for (int option; (option = getopt(argc, argv, "+s:t:")) != -1;) {
        if (option == 's')
            switch_library = optarg;
        else if (option == 't')
            initiation_queue = optarg;
        else
            usage();
    }
    char **words = argv + optind;
    int count = argc - optind;
    if (initiation_queue ? count < 3 : count < 2 || count > 4)
        usage();

    open_log(words[0], words[1]);
    open_and_recover(switch_library, words[1]);
    int status = 0;
    if (initiation_queue)
        serve_triggers(words[1], initiation_queue, words + 2);
    else if (count > 2)
        status = serve(words[2], count > 3 ? words[3] : "");
    close_resource_manager();
    return status;
}
