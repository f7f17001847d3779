      *> Asks transfer-server to make bank transfers, and prints each
      *> verdict. It reads lines such as:  ALICE BOB 120.50
      *>
      *>   transfer-requester [--no-reply] [QMGR]
      *>
      *> With --no-reply it only sends. bank.mqsc defines the queues.
      *> To build it, after `. setmqenv -s`:
      *>   cobc -x transfer-requester.cbl
       IDENTIFICATION DIVISION.
       PROGRAM-ID. TRANSFER-REQUESTER.

       DATA DIVISION.
       WORKING-STORAGE SECTION.
       01  MQ-CONSTANTS.       COPY CMQV.
       01  OBJECT-DESCRIPTOR.  COPY CMQODV.
       01  PUT-OPTIONS.        COPY CMQPMOV.
       01  GET-OPTIONS.        COPY CMQGMOV.
      *> Two descriptors from one copybook, each with its own prefix.
       01  REQUEST-DESCRIPTOR.
           COPY CMQMDV REPLACING LEADING ==MQMD== BY ==ASK==.
       01  REPLY-DESCRIPTOR.
           COPY CMQMDV REPLACING LEADING ==MQMD== BY ==REPLY==.

      *> The request and its reply, as transfer-server has them too.
       01  TRANSFER.
           05  FROM-ACCOUNT    PIC X(12).
           05  TO-ACCOUNT      PIC X(12).
           05  AMOUNT          PIC 9(9)V99.
       01  VERDICT             PIC X(40).

       01  QMGR-NAME           PIC X(48) VALUE SPACES.
       01  HCONN               PIC S9(9) BINARY.
       01  REQUEST-QUEUE       PIC S9(9) BINARY.
       01  REPLY-QUEUE         PIC S9(9) BINARY.
       01  OPEN-OPTIONS        PIC S9(9) BINARY.
       01  BUFFER-LENGTH       PIC S9(9) BINARY.
       01  DATA-LENGTH         PIC S9(9) BINARY.
       01  COMP-CODE           PIC S9(9) BINARY.
       01  REASON              PIC S9(9) BINARY.

       01  INPUT-LINE          PIC X(80).
       01  FROM-WORD           PIC X(80).
       01  TO-WORD             PIC X(80).
       01  AMOUNT-WORD         PIC X(80).
       01  EXTRA-WORD          PIC X(80).
       01  CALL-NAME           PIC X(8).
       01  SHOWN-REASON        PIC 9(4).

       PROCEDURE DIVISION.
       MAIN.
           ACCEPT QMGR-NAME FROM ARGUMENT-VALUE
           IF QMGR-NAME = "--no-reply"
               MOVE SPACES TO QMGR-NAME
               ACCEPT QMGR-NAME FROM ARGUMENT-VALUE
               MOVE MQMT-DATAGRAM TO ASK-MSGTYPE
           ELSE
               MOVE MQMT-REQUEST TO ASK-MSGTYPE
               MOVE "BANK.REPLIES" TO ASK-REPLYTOQ
           END-IF
           PERFORM CONNECT-AND-OPEN

           PERFORM READ-LINE
           PERFORM UNTIL INPUT-LINE = SPACES
               PERFORM PARSE-LINE
               PERFORM SEND-REQUEST
               MOVE "SENT" TO VERDICT
               IF ASK-MSGTYPE = MQMT-REQUEST
                   PERFORM RECEIVE-REPLY
               END-IF
               DISPLAY FUNCTION TRIM(INPUT-LINE) ": "
                   FUNCTION TRIM(VERDICT)
               PERFORM READ-LINE
           END-PERFORM

           MOVE "MQDISC" TO CALL-NAME
           CALL "MQDISC" USING HCONN COMP-CODE REASON
           PERFORM CHECK-CALL
           STOP RUN.

       CONNECT-AND-OPEN.
           MOVE "MQCONN" TO CALL-NAME
           CALL "MQCONN" USING QMGR-NAME HCONN COMP-CODE REASON
           PERFORM CHECK-CALL

           MOVE "MQOPEN" TO CALL-NAME
           MOVE "BANK.REQUESTS" TO MQOD-OBJECTNAME
           COMPUTE OPEN-OPTIONS = MQOO-OUTPUT + MQOO-FAIL-IF-QUIESCING
           CALL "MQOPEN" USING HCONN OBJECT-DESCRIPTOR OPEN-OPTIONS
               REQUEST-QUEUE COMP-CODE REASON
           PERFORM CHECK-CALL

           MOVE "BANK.REPLIES" TO MQOD-OBJECTNAME
           COMPUTE OPEN-OPTIONS = MQOO-INPUT-SHARED
               + MQOO-FAIL-IF-QUIESCING
           CALL "MQOPEN" USING HCONN OBJECT-DESCRIPTOR OPEN-OPTIONS
               REPLY-QUEUE COMP-CODE REASON
           PERFORM CHECK-CALL.

       READ-LINE.
           MOVE SPACES TO INPUT-LINE
           ACCEPT INPUT-LINE.

       PARSE-LINE.
           MOVE SPACES TO FROM-WORD TO-WORD AMOUNT-WORD EXTRA-WORD
           UNSTRING FUNCTION TRIM(INPUT-LINE) DELIMITED BY ALL SPACE
               INTO FROM-WORD TO-WORD AMOUNT-WORD EXTRA-WORD
           MOVE FROM-WORD TO FROM-ACCOUNT
           MOVE TO-WORD TO TO-ACCOUNT
           COMPUTE AMOUNT = FUNCTION NUMVAL(AMOUNT-WORD)
      *>   COBOL cuts whatever does not fit, so check that all did.
           IF FROM-ACCOUNT NOT = FROM-WORD OR TO-ACCOUNT NOT = TO-WORD
               OR FUNCTION TEST-NUMVAL(AMOUNT-WORD) NOT = 0
               OR AMOUNT NOT = FUNCTION NUMVAL(AMOUNT-WORD)
               OR EXTRA-WORD NOT = SPACES
               DISPLAY "Expected FROM TO AMOUNT, not: "
                   FUNCTION TRIM(INPUT-LINE) UPON SYSERR
               STOP RUN RETURNING 1
           END-IF.

      *> The server sees the request only once it is committed, so the
      *> commit must come before the wait for the reply.
       SEND-REQUEST.
           MOVE MQFMT-STRING TO ASK-FORMAT
           MOVE MQPER-PERSISTENT TO ASK-PERSISTENCE
           COMPUTE MQPMO-OPTIONS = MQPMO-SYNCPOINT + MQPMO-NEW-MSG-ID
               + MQPMO-FAIL-IF-QUIESCING
           MOVE LENGTH OF TRANSFER TO BUFFER-LENGTH
           MOVE "MQPUT" TO CALL-NAME
           CALL "MQPUT" USING HCONN REQUEST-QUEUE REQUEST-DESCRIPTOR
               PUT-OPTIONS BUFFER-LENGTH TRANSFER COMP-CODE REASON
           PERFORM CHECK-CALL
           PERFORM COMMIT-WORK.

      *> Every requester shares the reply queue. Ours is the reply
      *> whose CorrelId is the MsgId that MQPUT gave our request.
       RECEIVE-REPLY.
           MOVE MQMI-NONE TO REPLY-MSGID
           MOVE ASK-MSGID TO REPLY-CORRELID
           COMPUTE MQGMO-OPTIONS = MQGMO-WAIT + MQGMO-SYNCPOINT
               + MQGMO-FAIL-IF-QUIESCING
           MOVE 15000 TO MQGMO-WAITINTERVAL
           MOVE LENGTH OF VERDICT TO BUFFER-LENGTH
           MOVE "MQGET" TO CALL-NAME
           CALL "MQGET" USING HCONN REPLY-QUEUE REPLY-DESCRIPTOR
               GET-OPTIONS BUFFER-LENGTH VERDICT DATA-LENGTH
               COMP-CODE REASON
           IF REASON = MQRC-NO-MSG-AVAILABLE
               DISPLAY "No reply in 15 seconds. The request stays "
                   "queued for transfer-server." UPON SYSERR
           END-IF
           PERFORM CHECK-CALL
           PERFORM COMMIT-WORK.

       COMMIT-WORK.
           MOVE "MQCMIT" TO CALL-NAME
           CALL "MQCMIT" USING HCONN COMP-CODE REASON
           PERFORM CHECK-CALL.

      *> Stopping without MQDISC backs out whatever is uncommitted.
       CHECK-CALL.
           IF COMP-CODE NOT = MQCC-OK
               MOVE REASON TO SHOWN-REASON
               DISPLAY FUNCTION TRIM(CALL-NAME)
                   " ended with reason code " SHOWN-REASON UPON SYSERR
               STOP RUN RETURNING 1
           END-IF.
