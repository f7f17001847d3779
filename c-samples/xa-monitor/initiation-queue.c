#include "initiation-queue.h"

#include <err.h>
#include <string.h>

static MQOD descriptor = {MQOD_DEFAULT};
static MQHCONN connection;
static MQHOBJ handle;

static void set_name(MQCHAR48 field, const char *name)
{
    if (strlen(name) > sizeof(MQCHAR48))
        errx(2, "the name %s is longer than 48 characters", name);
    memset(field, ' ', sizeof(MQCHAR48));
    memcpy(field, name, strlen(name));
}

/* The open triggers each queue that has messages, which makes up for any trigger lost in a crash. */
static MQLONG connect_and_open(void)
{
    MQCNO options = {MQCNO_DEFAULT};
    MQLONG comp_code, reason;

    options.Options = MQCNO_HANDLE_SHARE_BLOCK;
    MQCONNX(descriptor.ObjectQMgrName, &options, &connection, &comp_code, &reason);
    if (comp_code != MQCC_FAILED)
        MQOPEN(connection, &descriptor, MQOO_INPUT_SHARED | MQOO_FAIL_IF_QUIESCING, &handle, &comp_code, &reason);
    return reason;
}

void open_initiation_queue(const char *queue_manager, const char *queue)
{
    set_name(descriptor.ObjectQMgrName, queue_manager);
    set_name(descriptor.ObjectName, queue);
    MQLONG reason = connect_and_open();
    if (reason != MQRC_NONE)
        errx(1, "opening %s ended with reason code %d", queue, (int)reason);
}

/* The form that is all text suits a COBOL program of either byte order. */
static MQTMC2 as_text(const MQTM *message)
{
    MQTMC2 trigger = {MQTMC2_DEFAULT};

    memcpy(trigger.QName, message->QName, sizeof trigger.QName);
    memcpy(trigger.ProcessName, message->ProcessName, sizeof trigger.ProcessName);
    memcpy(trigger.TriggerData, message->TriggerData, sizeof trigger.TriggerData);
    memset(trigger.ApplType, ' ', sizeof trigger.ApplType);
    memcpy(trigger.ApplId, message->ApplId, sizeof trigger.ApplId);
    memcpy(trigger.EnvData, message->EnvData, sizeof trigger.EnvData);
    memcpy(trigger.UserData, message->UserData, sizeof trigger.UserData);
    memcpy(trigger.QMgrName, descriptor.ObjectQMgrName, sizeof trigger.QMgrName);
    return trigger;
}

bool next_trigger(MQTMC2 *trigger)
{
    for (;;) {
        MQMD md = {MQMD_DEFAULT};
        MQGMO options = {MQGMO_DEFAULT};
        MQTM message;
        MQLONG length, comp_code, reason;

        options.Options = MQGMO_WAIT | MQGMO_FAIL_IF_QUIESCING | MQGMO_ACCEPT_TRUNCATED_MSG;
        options.WaitInterval = MQWI_UNLIMITED;
        MQGET(connection, handle, &md, &options, sizeof message, &message, &length, &comp_code, &reason);
        if (comp_code != MQCC_FAILED) {
            if (length == sizeof message && memcmp(message.StrucId, MQTM_STRUC_ID, sizeof message.StrucId) == 0
                && message.ApplType == MQAT_CICS) {
                *trigger = as_text(&message);
                return true;
            }
            warnx("discarded a message that is not a trigger of APPLTYPE(CICS)");
            continue;
        }
        while (reason == MQRC_CONNECTION_BROKEN) {
            MQDISC(&connection, &comp_code, &reason);
            reason = connect_and_open();
        }
        if (reason == MQRC_Q_MGR_QUIESCING || reason == MQRC_Q_MGR_STOPPING || reason == MQRC_Q_MGR_NOT_AVAILABLE)
            return false;
        if (reason != MQRC_NONE)
            errx(1, "reading the initiation queue ended with reason code %d", (int)reason);
    }
}
