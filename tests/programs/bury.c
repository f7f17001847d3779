/* Usage: bury QUEUE REASON DESTINATION BODY...
 * Puts each body as a segment of one message in a group, with every context field set. A REASON
 * other than 0 puts an MQDLH in front of each, with the DestQMgrName in $DESTQM. */
#include <cmqc.h>
#include <stdlib.h>
#include <string.h>

int main(int argc, char **argv) {
    MQHCONN connection;
    MQLONG code, reason;
    MQCHAR48 default_manager = "";
    MQCONN(default_manager, &connection, &code, &reason);
    MQOD queue = {MQOD_DEFAULT};
    strncpy(queue.ObjectName, argv[1], MQ_Q_NAME_LENGTH - 1);

    for (int i = 4, offset = 0; i < argc && code == MQCC_OK; offset += strlen(argv[i++])) {
        struct {
            MQDLH header;
            char body[64];
        } letter = {{MQDLH_DEFAULT}, ""};
        letter.header.Reason = atoi(argv[2]);
        strncpy(letter.header.DestQName, argv[3], MQ_Q_NAME_LENGTH - 1);
        if (getenv("DESTQM")) strncpy(letter.header.DestQMgrName, getenv("DESTQM"), MQ_Q_MGR_NAME_LENGTH - 1);
        letter.header.Encoding = MQENC_NATIVE;
        letter.header.CodedCharSetId = 819;
        memcpy(letter.header.Format, MQFMT_STRING, MQ_FORMAT_LENGTH);
        strncpy(letter.body, argv[i], sizeof letter.body - 1);
        int is_dead = letter.header.Reason != 0;

        MQMD md = {MQMD_DEFAULT};
        md.Version = MQMD_VERSION_2;
        memcpy(md.Format, is_dead ? MQFMT_DEAD_LETTER_HEADER : MQFMT_STRING, MQ_FORMAT_LENGTH);
        md.CodedCharSetId = 819;
        md.Priority = 4;
        memcpy(md.MsgId, argv[i], 1);
        memcpy(md.CorrelId, "C", 1);
        memcpy(md.GroupId, "G", 1);
        md.MsgSeqNumber = 7;
        md.Offset = offset;
        md.MsgFlags = MQMF_MSG_IN_GROUP | (i + 1 < argc ? MQMF_SEGMENT : MQMF_LAST_SEGMENT);
        strcpy(md.UserIdentifier, "ana");
        strcpy(md.ApplIdentityData, "desk 4");
        strcpy(md.PutApplName, "teller");
        md.AccountingToken[0] = 9;
        md.PutApplType = MQAT_CICS;
        memcpy(md.PutDate, "20010203", 8);
        memcpy(md.PutTime, "04050607", 8);
        memcpy(md.ApplOriginData, "ORIG", 4);

        MQPMO options = {MQPMO_DEFAULT};
        options.Options = MQPMO_SET_ALL_CONTEXT | MQPMO_NO_SYNCPOINT;
        MQLONG length = strlen(letter.body) + (is_dead ? sizeof letter.header : 0);
        MQPUT1(connection, &queue, &md, &options, length, is_dead ? (void *)&letter : letter.body, &code,
               &reason);
    }
    return code;
}
