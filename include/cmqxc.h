/* cmqxc.h: channels and data conversion. Generated from Carteiro's abi/ tables; do not edit. */

#ifndef MQXC_INCLUDED
#define MQXC_INCLUDED

#include "cmqc.h"

#ifdef __cplusplus
extern "C" {
#endif

#define MQCD_VERSION_1 1
#define MQCD_VERSION_2 2
#define MQCD_VERSION_3 3
#define MQCD_VERSION_4 4
#define MQCD_VERSION_5 5
#define MQCD_VERSION_6 6
#define MQCD_VERSION_7 7
#define MQCD_VERSION_8 8
#define MQCD_VERSION_9 9
#define MQCD_VERSION_10 10
#define MQCD_VERSION_11 11
#define MQCD_VERSION_12 12
#define MQCD_VERSION_13 13
#define MQCD_CURRENT_VERSION 13
#define MQCD_LENGTH_1 984
#define MQCD_LENGTH_2 1312
#define MQCD_LENGTH_3 1480
#define MQCD_LENGTH_4 1568
#define MQCD_LENGTH_5 1584
#define MQCD_LENGTH_6 1688
#define MQCD_LENGTH_7 1792
#define MQCD_LENGTH_8 1888
#define MQCD_LENGTH_9 1912
#define MQCD_LENGTH_10 1920
#define MQCD_LENGTH_11 1984
#define MQCD_LENGTH_12 1992
#define MQCD_LENGTH_13 2000
#define MQCD_CURRENT_LENGTH 2000
#define MQCHT_SENDER 1
#define MQCHT_SERVER 2
#define MQCHT_RECEIVER 3
#define MQCHT_REQUESTER 4
#define MQCHT_ALL 5
#define MQCHT_CLNTCONN 6
#define MQCHT_SVRCONN 7
#define MQCHT_CLUSRCVR 8
#define MQCHT_CLUSSDR 9
#define MQCHT_MQTT 10
#define MQCHT_AMQP 11
#define MQCOMPRESS_NOT_AVAILABLE -1
#define MQCOMPRESS_NONE 0
#define MQCOMPRESS_RLE 1
#define MQCOMPRESS_ZLIBFAST 2
#define MQCOMPRESS_ZLIBHIGH 4
#define MQCOMPRESS_SYSTEM 8
#define MQCOMPRESS_LZ4FAST 16
#define MQCOMPRESS_LZ4HIGH 32
#define MQCOMPRESS_ANY 268435455
#define MQXPT_ALL -1
#define MQXPT_LOCAL 0
#define MQXPT_LU62 1
#define MQXPT_TCP 2
#define MQXPT_NETBIOS 3
#define MQXPT_SPX 4
#define MQXPT_DECNET 5
#define MQXPT_UDP 6
#define MQPA_DEFAULT 1
#define MQPA_CONTEXT 2
#define MQPA_ONLY_MCA 3
#define MQPA_ALTERNATE_OR_MCA 4
#define MQCDC_SENDER_CONVERSION 1
#define MQCDC_NO_SENDER_CONVERSION 0
#define MQMCAT_PROCESS 1
#define MQMCAT_THREAD 2
#define MQNPMS_NORMAL 1
#define MQNPMS_FAST 2
#define MQSCA_REQUIRED 0
#define MQSCA_OPTIONAL 1
#define MQSCA_NEVER_REQUIRED 2
#define MQKAI_AUTO -1
#define MQCAFTY_NONE 0
#define MQCAFTY_PREFERRED 1
#define MQRCN_NO 0
#define MQRCN_YES 1
#define MQRCN_Q_MGR 2
#define MQRCN_DISABLED 3
#define MQPROTO_MQTTV3 1
#define MQPROTO_HTTP 2
#define MQPROTO_AMQP 3
#define MQPROTO_MQTTV311 4
#define MQSECPROT_NONE 0
#define MQSECPROT_SSLV30 1
#define MQSECPROT_TLSV10 2
#define MQSECPROT_TLSV12 4
#define MQSECPROT_TLSV13 8
#define MQSPL_PASSTHRU 0
#define MQSPL_REMOVE 1
#define MQSPL_AS_POLICY 2
#define MQQS_UNKNOWN -1
#define MQQS_UNPROTECTED 0
#define MQQS_HYBMLKEM 1
#define MQQS_MLKEM 2
#define MQQSR_OPTIONAL 0
#define MQQSR_REQUIRED 1
#define MQACH_VERSION_1 1
#define MQACH_CURRENT_VERSION 1
#define MQACH_LENGTH_1 72
#define MQACH_CURRENT_LENGTH 72
#define MQAXC_VERSION_1 1
#define MQAXC_VERSION_2 2
#define MQAXC_CURRENT_VERSION 2
#define MQAXC_LENGTH_1 392
#define MQAXC_LENGTH_2 424
#define MQAXC_CURRENT_LENGTH 424
#define MQXE_OTHER 0
#define MQXE_MCA 1
#define MQXE_MCA_SVRCONN 2
#define MQXE_COMMAND_SERVER 3
#define MQXE_MQSC 4
#define MQXE_MCA_CLNTCONN 5
#define MQAXP_VERSION_1 1
#define MQAXP_VERSION_2 2
#define MQAXP_CURRENT_VERSION 2
#define MQAXP_LENGTH_1 256
#define MQAXP_CURRENT_LENGTH 256
#define MQXACT_EXTERNAL 1
#define MQXACT_INTERNAL 2
#define MQXF_INIT 1
#define MQXF_TERM 2
#define MQXF_CONN 3
#define MQXF_CONNX 4
#define MQXF_DISC 5
#define MQXF_OPEN 6
#define MQXF_CLOSE 7
#define MQXF_PUT1 8
#define MQXF_PUT 9
#define MQXF_GET 10
#define MQXF_DATA_CONV_ON_GET 11
#define MQXF_INQ 12
#define MQXF_SET 13
#define MQXF_BEGIN 14
#define MQXF_CMIT 15
#define MQXF_BACK 16
#define MQXF_STAT 18
#define MQXF_CB 19
#define MQXF_CTL 20
#define MQXF_CALLBACK 21
#define MQXF_SUB 22
#define MQXF_SUBRQ 23
#define MQXF_XACLOSE 24
#define MQXF_XACOMMIT 25
#define MQXF_XACOMPLETE 26
#define MQXF_XAEND 27
#define MQXF_XAFORGET 28
#define MQXF_XAOPEN 29
#define MQXF_XAPREPARE 30
#define MQXF_XARECOVER 31
#define MQXF_XAROLLBACK 32
#define MQXF_XASTART 33
#define MQXF_AXREG 34
#define MQXF_AXUNREG 35
#define MQCXP_VERSION_1 1
#define MQCXP_VERSION_2 2
#define MQCXP_VERSION_3 3
#define MQCXP_VERSION_4 4
#define MQCXP_VERSION_5 5
#define MQCXP_VERSION_6 6
#define MQCXP_VERSION_7 7
#define MQCXP_VERSION_8 8
#define MQCXP_VERSION_9 9
#define MQCXP_CURRENT_VERSION 9
#define MQCXP_LENGTH_3 156
#define MQCXP_LENGTH_4 156
#define MQCXP_LENGTH_5 160
#define MQCXP_LENGTH_6 200
#define MQCXP_LENGTH_7 208
#define MQCXP_LENGTH_8 224
#define MQCXP_LENGTH_9 240
#define MQCXP_CURRENT_LENGTH 240
#define MQXR2_PUT_WITH_DEF_ACTION 0
#define MQXR2_PUT_WITH_DEF_USERID 1
#define MQXR2_PUT_WITH_MSG_USERID 2
#define MQXR2_USE_AGENT_BUFFER 0
#define MQXR2_USE_EXIT_BUFFER 4
#define MQXR2_DEFAULT_CONTINUATION 0
#define MQXR2_CONTINUE_CHAIN 8
#define MQXR2_SUPPRESS_CHAIN 16
#define MQXR2_STATIC_CACHE 0
#define MQXR2_DYNAMIC_CACHE 32
#define MQCF_NONE 0
#define MQCF_DIST_LISTS 1
#define MQDXP_VERSION_1 1
#define MQDXP_VERSION_2 2
#define MQDXP_CURRENT_VERSION 2
#define MQDXP_LENGTH_1 44
#define MQDXP_LENGTH_2 56
#define MQDXP_CURRENT_LENGTH 56
#define MQXDR_OK 0
#define MQXDR_CONVERSION_FAILED 1
#define MQNXP_VERSION_1 1
#define MQNXP_VERSION_2 2
#define MQNXP_CURRENT_VERSION 2
#define MQNXP_LENGTH_1 64
#define MQNXP_LENGTH_2 72
#define MQNXP_CURRENT_LENGTH 72
#define MQPBC_VERSION_1 1
#define MQPBC_VERSION_2 2
#define MQPBC_CURRENT_VERSION 2
#define MQPBC_LENGTH_1 32
#define MQPBC_LENGTH_2 40
#define MQPBC_CURRENT_LENGTH 40
#define MQPSXP_VERSION_1 1
#define MQPSXP_VERSION_2 2
#define MQPSXP_CURRENT_VERSION 2
#define MQPSXP_LENGTH_1 176
#define MQPSXP_LENGTH_2 184
#define MQPSXP_CURRENT_LENGTH 184
#define MQSBC_VERSION_1 1
#define MQSBC_CURRENT_VERSION 1
#define MQSBC_LENGTH_1 288
#define MQSBC_CURRENT_LENGTH 288
#define MQWDR_VERSION_1 1
#define MQWDR_VERSION_2 2
#define MQWDR_CURRENT_VERSION 2
#define MQWDR_LENGTH_1 124
#define MQWDR_LENGTH_2 136
#define MQWDR_CURRENT_LENGTH 136
#define MQQMF_REPOSITORY_Q_MGR 2
#define MQQMF_CLUSSDR_USER_DEFINED 8
#define MQQMF_CLUSSDR_AUTO_DEFINED 16
#define MQQMF_AVAILABLE 32
#define MQWDR1_LENGTH_1 124
#define MQWDR1_CURRENT_LENGTH 124
#define MQWDR2_LENGTH_1 124
#define MQWDR2_LENGTH_2 136
#define MQWDR2_CURRENT_LENGTH 136
#define MQWQR_VERSION_1 1
#define MQWQR_VERSION_2 2
#define MQWQR_VERSION_3 3
#define MQWQR_VERSION_4 4
#define MQWQR_CURRENT_VERSION 4
#define MQWQR_LENGTH_1 200
#define MQWQR_LENGTH_2 208
#define MQWQR_LENGTH_3 212
#define MQWQR_LENGTH_4 216
#define MQWQR_CURRENT_LENGTH 216
#define MQQF_LOCAL_Q 1
#define MQQF_CLWL_USEQ_ANY 64
#define MQQF_CLWL_USEQ_LOCAL 128
#define MQWQR1_LENGTH_1 200
#define MQWQR1_CURRENT_LENGTH 200
#define MQWQR2_LENGTH_1 200
#define MQWQR2_LENGTH_2 208
#define MQWQR2_CURRENT_LENGTH 208
#define MQWQR3_LENGTH_1 200
#define MQWQR3_LENGTH_2 208
#define MQWQR3_LENGTH_3 212
#define MQWQR3_CURRENT_LENGTH 212
#define MQWQR4_LENGTH_1 200
#define MQWQR4_LENGTH_2 208
#define MQWQR4_LENGTH_3 212
#define MQWQR4_LENGTH_4 216
#define MQWQR4_CURRENT_LENGTH 216
#define MQWXP_VERSION_1 1
#define MQWXP_VERSION_2 2
#define MQWXP_VERSION_3 3
#define MQWXP_VERSION_4 4
#define MQWXP_CURRENT_VERSION 4
#define MQWXP_LENGTH_1 224
#define MQWXP_LENGTH_2 240
#define MQWXP_LENGTH_3 240
#define MQWXP_LENGTH_4 248
#define MQWXP_CURRENT_LENGTH 248
#define MQWXP_PUT_BY_CLUSTER_CHL 2
#define MQWXP1_LENGTH_1 224
#define MQWXP1_CURRENT_LENGTH 224
#define MQWXP2_LENGTH_1 224
#define MQWXP2_LENGTH_2 240
#define MQWXP2_CURRENT_LENGTH 240
#define MQWXP3_LENGTH_1 224
#define MQWXP3_LENGTH_2 240
#define MQWXP3_LENGTH_3 240
#define MQWXP3_CURRENT_LENGTH 240
#define MQWXP4_LENGTH_1 224
#define MQWXP4_LENGTH_2 240
#define MQWXP4_LENGTH_3 240
#define MQWXP4_LENGTH_4 248
#define MQWXP4_CURRENT_LENGTH 248
#define MQXEPO_VERSION_1 1
#define MQXEPO_CURRENT_VERSION 1
#define MQXEPO_LENGTH_1 40
#define MQXEPO_CURRENT_LENGTH 40
#define MQXEPO_NONE 0
#define MQXT_API_CROSSING_EXIT 1
#define MQXT_API_EXIT 2
#define MQXT_CHANNEL_SEC_EXIT 11
#define MQXT_CHANNEL_MSG_EXIT 12
#define MQXT_CHANNEL_SEND_EXIT 13
#define MQXT_CHANNEL_RCV_EXIT 14
#define MQXT_CHANNEL_MSG_RETRY_EXIT 15
#define MQXT_CHANNEL_AUTO_DEF_EXIT 16
#define MQXT_CLUSTER_WORKLOAD_EXIT 20
#define MQXT_PUBSUB_ROUTING_EXIT 21
#define MQXT_PUBLISH_EXIT 22
#define MQXT_PRECONNECT_EXIT 23
#define MQXR_BEFORE 1
#define MQXR_AFTER 2
#define MQXR_CONNECTION 3
#define MQXR_BEFORE_CONVERT 4
#define MQXR_INIT 11
#define MQXR_TERM 12
#define MQXR_MSG 13
#define MQXR_XMIT 14
#define MQXR_SEC_MSG 15
#define MQXR_INIT_SEC 16
#define MQXR_RETRY 17
#define MQXR_AUTO_CLUSSDR 18
#define MQXR_AUTO_RECEIVER 19
#define MQXR_CLWL_OPEN 20
#define MQXR_CLWL_PUT 21
#define MQXR_CLWL_MOVE 22
#define MQXR_CLWL_REPOS 23
#define MQXR_CLWL_REPOS_MOVE 24
#define MQXR_END_BATCH 25
#define MQXR_ACK_RECEIVED 26
#define MQXR_AUTO_SVRCONN 27
#define MQXR_AUTO_CLUSRCVR 28
#define MQXR_SEC_PARMS 29
#define MQXR_PUBLICATION 30
#define MQXR_PRECONNECT 31
#define MQXCC_OK 0
#define MQXCC_SUPPRESS_FUNCTION -1
#define MQXCC_SKIP_FUNCTION -2
#define MQXCC_SEND_AND_REQUEST_SEC_MSG -3
#define MQXCC_SEND_SEC_MSG -4
#define MQXCC_SUPPRESS_EXIT -5
#define MQXCC_CLOSE_CHANNEL -6
#define MQXCC_REQUEST_ACK -7
#define MQXCC_FAILED -8
#define MQCLCT_STATIC 0
#define MQCLCT_DYNAMIC 1
#define MQMCEV_PACKET_LOSS 1
#define MQMCEV_HEARTBEAT_TIMEOUT 2
#define MQMCEV_VERSION_CONFLICT 3
#define MQMCEV_RELIABILITY 4
#define MQMCEV_CLOSED_TRANS 5
#define MQMCEV_STREAM_ERROR 6
#define MQMCEV_NEW_SOURCE 10
#define MQMCEV_RECEIVE_QUEUE_TRIMMED 11
#define MQMCEV_PACKET_LOSS_NACK_EXPIRE 12
#define MQMCEV_ACK_RETRIES_EXCEEDED 13
#define MQMCEV_STREAM_SUSPEND_NACK 14
#define MQMCEV_STREAM_RESUME_NACK 15
#define MQMCEV_STREAM_EXPELLED 16
#define MQMCEV_FIRST_MESSAGE 20
#define MQMCEV_LATE_JOIN_FAILURE 21
#define MQMCEV_MESSAGE_LOSS 22
#define MQMCEV_SEND_PACKET_FAILURE 23
#define MQMCEV_REPAIR_DELAY 24
#define MQMCEV_MEMORY_ALERT_ON 25
#define MQMCEV_MEMORY_ALERT_OFF 26
#define MQMCEV_NACK_ALERT_ON 27
#define MQMCEV_NACK_ALERT_OFF 28
#define MQMCEV_REPAIR_ALERT_ON 29
#define MQMCEV_REPAIR_ALERT_OFF 30
#define MQMCEV_RELIABILITY_CHANGED 31
#define MQMCEV_SHM_DEST_UNUSABLE 80
#define MQMCEV_SHM_PORT_UNUSABLE 81
#define MQMCEV_CCT_GETTIME_FAILED 110
#define MQMCEV_DEST_INTERFACE_FAILURE 120
#define MQMCEV_DEST_INTERFACE_FAILOVER 121
#define MQMCEV_PORT_INTERFACE_FAILURE 122
#define MQMCEV_PORT_INTERFACE_FAILOVER 123
#define MQDCC_DEFAULT_CONVERSION 1
#define MQDCC_FILL_TARGET_BUFFER 2
#define MQDCC_INT_DEFAULT_CONVERSION 4
#define MQDCC_SOURCE_ENC_NATIVE 32
#define MQDCC_SOURCE_ENC_NORMAL 16
#define MQDCC_SOURCE_ENC_REVERSED 32
#define MQDCC_SOURCE_ENC_UNDEFINED 0
#define MQDCC_TARGET_ENC_NATIVE 512
#define MQDCC_TARGET_ENC_NORMAL 256
#define MQDCC_TARGET_ENC_REVERSED 512
#define MQDCC_TARGET_ENC_UNDEFINED 0
#define MQDCC_NONE 0
#define MQDCC_SOURCE_ENC_MASK 240
#define MQDCC_TARGET_ENC_MASK 3840
#define MQDCC_SOURCE_ENC_FACTOR 16
#define MQDCC_TARGET_ENC_FACTOR 256

/*
 Describes a channel.
 */
struct tagMQCD {
  MQCHAR ChannelName[20];
  MQLONG Version;
  MQLONG ChannelType;
  MQLONG TransportType;
  MQCHAR Desc[64];
  MQCHAR QMgrName[48];
  MQCHAR XmitQName[48];
  MQCHAR ShortConnectionName[20];
  MQCHAR MCAName[20];
  MQCHAR ModeName[8];
  MQCHAR TpName[64];
  MQLONG BatchSize;
  MQLONG DiscInterval;
  MQLONG ShortRetryCount;
  MQLONG ShortRetryInterval;
  MQLONG LongRetryCount;
  MQLONG LongRetryInterval;
  MQCHAR SecurityExit[128];
  MQCHAR MsgExit[128];
  MQCHAR SendExit[128];
  MQCHAR ReceiveExit[128];
  MQLONG SeqNumberWrap;
  MQLONG MaxMsgLength;
  MQLONG PutAuthority;
  MQLONG DataConversion;
  MQCHAR SecurityUserData[32];
  MQCHAR MsgUserData[32];
  MQCHAR SendUserData[32];
  MQCHAR ReceiveUserData[32];
  MQCHAR UserIdentifier[12];
  MQCHAR Password[12];
  MQCHAR MCAUserIdentifier[12];
  MQLONG MCAType;
  MQCHAR ConnectionName[264];
  MQCHAR RemoteUserIdentifier[12];
  MQCHAR RemotePassword[12];
  MQCHAR MsgRetryExit[128];
  MQCHAR MsgRetryUserData[32];
  MQLONG MsgRetryCount;
  MQLONG MsgRetryInterval;
  MQLONG HeartbeatInterval;
  MQLONG BatchInterval;
  MQLONG NonPersistentMsgSpeed;
  MQLONG StrucLength;
  MQLONG ExitNameLength;
  MQLONG ExitDataLength;
  MQLONG MsgExitsDefined;
  MQLONG SendExitsDefined;
  MQLONG ReceiveExitsDefined;
  MQPTR MsgExitPtr;
  MQPTR MsgUserDataPtr;
  MQPTR SendExitPtr;
  MQPTR SendUserDataPtr;
  MQPTR ReceiveExitPtr;
  MQPTR ReceiveUserDataPtr;
  MQPTR ClusterPtr;
  MQLONG ClustersDefined;
  MQLONG NetworkPriority;
  MQLONG LongMCAUserIdLength;
  MQLONG LongRemoteUserIdLength;
  MQPTR LongMCAUserIdPtr;
  MQPTR LongRemoteUserIdPtr;
  MQBYTE40 MCASecurityId;
  MQBYTE40 RemoteSecurityId;
  MQCHAR SSLCipherSpec[32];
  MQPTR SSLPeerNamePtr;
  MQLONG SSLPeerNameLength;
  MQLONG SSLClientAuth;
  MQLONG KeepAliveInterval;
  MQCHAR LocalAddress[48];
  MQLONG BatchHeartbeat;
  MQLONG HdrCompList[2];
  MQLONG MsgCompList[16];
  MQLONG CLWLChannelRank;
  MQLONG CLWLChannelPriority;
  MQLONG CLWLChannelWeight;
  MQLONG ChannelMonitoring;
  MQLONG ChannelStatistics;
  MQLONG SharingConversations;
  MQLONG PropertyControl;
  MQLONG MaxInstances;
  MQLONG MaxInstancesPerClient;
  MQLONG ClientChannelWeight;
  MQLONG ConnectionAffinity;
  MQLONG BatchDataLimit;
  MQLONG UseDLQ;
  MQLONG DefReconnect;
  MQCHAR CertificateLabel[64];
  MQLONG SPLProtection;
  MQLONG QuantumSafeAlgorithm;
  MQLONG QuantumSafeRequired;
};

typedef struct tagMQCD MQCD;

typedef MQCD *PMQCD;

typedef PMQCD *PPMQCD;

/*
 Converts text from one character set to another.
 Sets pTargetBuffer, pDataLength, pCompCode, pReason.
 */
void MQXCNVC(MQHCONN Hconn,
             MQLONG Options,
             MQLONG SourceCCSID,
             MQLONG SourceLength,
             PMQCHAR pSourceBuffer,
             MQLONG TargetCCSID,
             MQLONG TargetLength,
             PMQCHAR pTargetBuffer,
             PMQLONG pDataLength,
             PMQLONG pCompCode,
             PMQLONG pReason);

#ifdef __cplusplus
}
#endif

/* Characters and strings. An _ARRAY macro fills a field that has no room for a final NUL. */
#define MQACH_STRUC_ID "ACH "
#define MQACH_STRUC_ID_ARRAY 'A','C','H',' '
#define MQAXC_STRUC_ID "AXC "
#define MQAXC_STRUC_ID_ARRAY 'A','X','C',' '
#define MQAXP_STRUC_ID "AXP "
#define MQAXP_STRUC_ID_ARRAY 'A','X','P',' '
#define MQXPDA_NONE \
  "\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0" \
  "\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
#define MQXPDA_NONE_ARRAY \
  '\0','\0','\0','\0','\0','\0','\0','\0','\0','\0','\0','\0','\0','\0','\0','\0', \
  '\0','\0','\0','\0','\0','\0','\0','\0','\0','\0','\0','\0','\0','\0','\0','\0', \
  '\0','\0','\0','\0','\0','\0','\0','\0','\0','\0','\0','\0','\0','\0','\0','\0'
#define MQCXP_STRUC_ID "CXP "
#define MQCXP_STRUC_ID_ARRAY 'C','X','P',' '
#define MQDXP_STRUC_ID "DXP "
#define MQDXP_STRUC_ID_ARRAY 'D','X','P',' '
#define MQNXP_STRUC_ID "NXP "
#define MQNXP_STRUC_ID_ARRAY 'N','X','P',' '
#define MQPBC_STRUC_ID "PBC "
#define MQPBC_STRUC_ID_ARRAY 'P','B','C',' '
#define MQPSXP_STRUC_ID "PSXP"
#define MQPSXP_STRUC_ID_ARRAY 'P','S','X','P'
#define MQSBC_STRUC_ID "SBC "
#define MQSBC_STRUC_ID_ARRAY 'S','B','C',' '
#define MQWDR_STRUC_ID "WDR "
#define MQWDR_STRUC_ID_ARRAY 'W','D','R',' '
#define MQWQR_STRUC_ID "WQR "
#define MQWQR_STRUC_ID_ARRAY 'W','Q','R',' '
#define MQWXP_STRUC_ID "WXP "
#define MQWXP_STRUC_ID_ARRAY 'W','X','P',' '
#define MQXEPO_STRUC_ID "XEPO"
#define MQXEPO_STRUC_ID_ARRAY 'X','E','P','O'
#define MQXUA_NONE "\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
#define MQXUA_NONE_ARRAY '\0','\0','\0','\0','\0','\0','\0','\0','\0','\0','\0','\0','\0','\0','\0','\0'

/* Initialisers, to be used in braces: MQMD md = {MQMD_DEFAULT}; */

#define MQCD_DEFAULT \
  {""}, \
  MQCD_VERSION_6, \
  MQCHT_SENDER, \
  MQXPT_LU62, \
  {""}, \
  {""}, \
  {""}, \
  {""}, \
  {""}, \
  {""}, \
  {""}, \
  50, \
  6000, \
  10, \
  60, \
  999999999, \
  1200, \
  {""}, \
  {""}, \
  {""}, \
  {""}, \
  999999999, \
  4194304, \
  MQPA_DEFAULT, \
  MQCDC_NO_SENDER_CONVERSION, \
  {""}, \
  {""}, \
  {""}, \
  {""}, \
  {""}, \
  {""}, \
  {""}, \
  MQMCAT_PROCESS, \
  {""}, \
  {""}, \
  {""}, \
  {""}, \
  {""}, \
  10, \
  1000, \
  300, \
  0, \
  MQNPMS_FAST, \
  MQCD_CURRENT_LENGTH, \
  MQ_EXIT_NAME_LENGTH, \
  MQ_EXIT_DATA_LENGTH, \
  0, \
  0, \
  0, \
  NULL, \
  NULL, \
  NULL, \
  NULL, \
  NULL, \
  NULL, \
  NULL, \
  0, \
  0, \
  0, \
  0, \
  NULL, \
  NULL, \
  {MQSID_NONE_ARRAY}, \
  {MQSID_NONE_ARRAY}, \
  {""}, \
  NULL, \
  0, \
  MQSCA_REQUIRED, \
  MQKAI_AUTO, \
  {""}, \
  0, \
  {0, -1}, \
  {0, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1}, \
  0, \
  0, \
  50, \
  MQMON_OFF, \
  MQMON_OFF, \
  10, \
  MQPROP_COMPATIBILITY, \
  999999999, \
  999999999, \
  0, \
  MQCAFTY_PREFERRED, \
  5000, \
  MQUSEDLQ_YES, \
  MQRCN_NO, \
  {""}, \
  MQSPL_PASSTHRU, \
  MQQS_UNPROTECTED, \
  MQQSR_OPTIONAL

/* The client's end of a TCP channel. */
#define MQCD_CLIENT_CONN_DEFAULT \
  {""}, \
  MQCD_VERSION_6, \
  MQCHT_CLNTCONN, \
  MQXPT_TCP, \
  {""}, \
  {""}, \
  {""}, \
  {""}, \
  {""}, \
  {""}, \
  {""}, \
  50, \
  6000, \
  10, \
  60, \
  999999999, \
  1200, \
  {""}, \
  {""}, \
  {""}, \
  {""}, \
  999999999, \
  4194304, \
  MQPA_DEFAULT, \
  MQCDC_NO_SENDER_CONVERSION, \
  {""}, \
  {""}, \
  {""}, \
  {""}, \
  {""}, \
  {""}, \
  {""}, \
  MQMCAT_PROCESS, \
  {""}, \
  {""}, \
  {""}, \
  {""}, \
  {""}, \
  10, \
  1000, \
  1, \
  0, \
  MQNPMS_FAST, \
  MQCD_CURRENT_LENGTH, \
  MQ_EXIT_NAME_LENGTH, \
  MQ_EXIT_DATA_LENGTH, \
  0, \
  0, \
  0, \
  NULL, \
  NULL, \
  NULL, \
  NULL, \
  NULL, \
  NULL, \
  NULL, \
  0, \
  0, \
  0, \
  0, \
  NULL, \
  NULL, \
  {MQSID_NONE_ARRAY}, \
  {MQSID_NONE_ARRAY}, \
  {""}, \
  NULL, \
  0, \
  MQSCA_REQUIRED, \
  MQKAI_AUTO, \
  {""}, \
  0, \
  {-1, -1}, \
  {-1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1}, \
  0, \
  0, \
  50, \
  MQMON_OFF, \
  MQMON_OFF, \
  10, \
  MQPROP_COMPATIBILITY, \
  999999999, \
  999999999, \
  0, \
  MQCAFTY_PREFERRED, \
  5000, \
  MQUSEDLQ_YES, \
  MQRCN_NO, \
  {""}, \
  MQSPL_PASSTHRU, \
  MQQS_UNPROTECTED, \
  MQQSR_OPTIONAL

#endif /* MQXC_INCLUDED */
