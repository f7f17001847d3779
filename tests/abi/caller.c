/* Uses the headers as existing programs do. Valid as C89 and as C++; exits with 0 if all is well. */

#define MQCCSI_APPL 1208

#include <assert.h>
#include <string.h>

/* In any order, and more than once. */
#include <cmqcfc.h>
#include <cmqxc.h>
#include <cmqc.h>
#include <cmqxc.h>

#if !defined(MQC_INCLUDED) || !defined(MQXC_INCLUDED) || !defined(MQCFC_INCLUDED) || !defined(MQ_64_BIT)
#error "a macro that programs test is missing"
#endif

#ifdef __cplusplus
/* Refused if the headers gave these C++ linkage. */
extern "C" void MQCMIT(MQHCONN, PMQLONG, PMQLONG);
extern "C" void MQXCNVC(MQHCONN, MQLONG, MQLONG, MQLONG, PMQCHAR, MQLONG, MQLONG, PMQCHAR, PMQLONG, PMQLONG,
                        PMQLONG);
#endif

static MQCB_FUNCTION consume;

static void MQENTRY consume(MQHCONN hconn, PMQVOID md, PMQVOID gmo, PMQVOID buffer, MQCBC MQPOINTER context)
{
    (void)md, (void)gmo, (void)buffer;
    context->Hobj = hconn;
}

static int is_final(MQLONG reason, MQCHAR group_status)
{
    switch (group_status) {
    case MQGS_MSG_IN_GROUP:
        return 0;
    }
    switch (reason) {
    case MQCC_UNKNOWN:
    case MQRC_NO_MSG_AVAILABLE:
    case MQRCCF_COMMAND_FAILED:
        return 1;
    }
    return 0;
}

int main(void)
{
    struct tagMQMD md = {MQMD_DEFAULT};
    MQOD od = {MQOD_DEFAULT};
    MQCD cd = {MQCD_CLIENT_CONN_DEFAULT};
    MQCHARV all = {MQPROP_INQUIRE_ALL};
    MQCHARV user = {MQPROP_INQUIRE_ALL_USR};
    MQCHAR8 format = {MQFMT_STRING_ARRAY};
    MQLONG mask[] = {MQRO_ACCEPT_UNSUP_MASK};
    MQCBC context;
    PMQCB_FUNCTION callback = consume;
    PMQMD pointer = &md;
    PPMQMD handle = &pointer;

    memcpy((*handle)->Format, MQFMT_STRING, MQ_FORMAT_LENGTH);
    assert(memcmp(md.Format, format, sizeof format) == 0);
    assert(od.ObjectString.VSCCSID == 1208);
    assert(cd.ChannelType == MQCHT_CLNTCONN && cd.TransportType == MQXPT_TCP && cd.HeartbeatInterval == 1);
    assert(cd.HdrCompList[0] == -1 && cd.MsgCompList[0] == -1 && cd.BatchSize == 50);
    assert(strcmp((PMQCHAR)all.VSPtr, "%") == 0 && all.VSLength == 1);
    assert(strcmp((PMQCHAR)user.VSPtr, "usr.%") == 0 && user.VSLength == 5);
    assert((mask[0] & MQRO_REJECT_UNSUP_MASK) == 0);
    assert(is_final(2033, 'L'));

    callback(7, &md, NULL, NULL, &context);
    assert(context.Hobj == 7);
    return 0;
}
