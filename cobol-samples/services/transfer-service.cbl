      *> transfer-server's work, written as a CICS program would be:
      *> each call serves one request, in a transaction that belongs
      *> to the monitor. So there is no MQCONN, MQCMIT or MQBACK, and
      *> the connection is handle 0. Each call has fresh storage.
      *>
      *>   xa-monitor LOG QMGR ./transfer-service [QUEUE]
      *>
      *> It serves QUEUE, by default BANK.REQUESTS, until that is
      *> empty. bank.mqsc defines the queues. To build it, after
      *> `. setmqenv -s`:  cobc -m transfer-service.cbl
       IDENTIFICATION DIVISION.
       PROGRAM-ID. transfer-service.

       DATA DIVISION.
       WORKING-STORAGE SECTION.
       01  MQ-CONSTANTS.       COPY CMQV.
       01  OBJECT-DESCRIPTOR.  COPY CMQODV.
       01  PUT-OPTIONS.        COPY CMQPMOV.
       01  GET-OPTIONS.        COPY CMQGMOV.
       01  REQUEST-DESCRIPTOR.
           COPY CMQMDV REPLACING LEADING ==MQMD== BY ==ASK==.
       01  REPLY-DESCRIPTOR.
           COPY CMQMDV REPLACING LEADING ==MQMD== BY ==REPLY==.

      *> The request and its reply, as transfer-requester has them too.
       01  REQUEST-BUFFER      PIC X(1024).
       01  TRANSFER REDEFINES REQUEST-BUFFER.
           05  FROM-ACCOUNT    PIC X(12).
           05  TO-ACCOUNT      PIC X(12).
           05  AMOUNT          PIC 9(9)V99.
       01  VERDICT             PIC X(40).
           88  ACCEPTED        VALUE "ACCEPTED".

      *> What the monitor is to do next.
       01  OUTCOME             PIC 99.
           88  COMMIT-AND-REPEAT       VALUE 0.
           88  COMMIT-AND-STOP         VALUE 4.
           88  ROLL-BACK-AND-REPEAT    VALUE 8.
           88  ROLL-BACK-AND-STOP      VALUE 12.

       01  REQUEST-QUEUE       PIC S9(9) BINARY.
       01  OPEN-OPTIONS        PIC S9(9) BINARY.
       01  BUFFER-LENGTH       PIC S9(9) BINARY.
       01  REQUEST-LENGTH      PIC S9(9) BINARY.
       01  COMP-CODE           PIC S9(9) BINARY.
       01  REASON              PIC S9(9) BINARY.
       01  CALL-NAME           PIC X(8).
       01  SHOWN-REASON        PIC 9(4).

       LINKAGE SECTION.
       01  START-DATA          PIC X(1024).

       PROCEDURE DIVISION USING START-DATA.
       MAIN.
           SET ROLL-BACK-AND-STOP TO TRUE
           PERFORM GET-REQUEST
           EVALUATE TRUE
               WHEN REASON = MQRC-NO-MSG-AVAILABLE
               WHEN REASON = MQRC-Q-MGR-QUIESCING
                   SET COMMIT-AND-STOP TO TRUE
               WHEN COMP-CODE NOT = MQCC-OK
                   PERFORM REPORT-CALL
               WHEN ASK-BACKOUTCOUNT < 3
      *>           If this fails, the request comes again, with its
      *>           BackoutCount one higher.
                   SET ROLL-BACK-AND-REPEAT TO TRUE
                   PERFORM SERVE-REQUEST
                   PERFORM COMMIT-IF-DONE
               WHEN OTHER
                   MOVE "BANK.FAILED" TO MQOD-OBJECTNAME
                   PERFORM FORWARD-REQUEST
                   PERFORM COMMIT-IF-DONE
           END-EVALUATE

      *>   Closing the queue leaves the get in the transaction.
           IF REQUEST-QUEUE > 0
               CALL "MQCLOSE" USING MQHC-DEF-HCONN REQUEST-QUEUE
                   MQCO-NONE COMP-CODE REASON
           END-IF
           GOBACK RETURNING OUTCOME.

       GET-REQUEST.
           MOVE START-DATA TO MQOD-OBJECTNAME
           IF START-DATA = SPACES
               MOVE "BANK.REQUESTS" TO MQOD-OBJECTNAME
           END-IF
           COMPUTE OPEN-OPTIONS = MQOO-INPUT-SHARED
               + MQOO-FAIL-IF-QUIESCING
           MOVE "MQOPEN" TO CALL-NAME
           CALL "MQOPEN" USING MQHC-DEF-HCONN OBJECT-DESCRIPTOR
               OPEN-OPTIONS REQUEST-QUEUE COMP-CODE REASON
           IF COMP-CODE = MQCC-OK
               MOVE MQGMO-SYNCPOINT TO MQGMO-OPTIONS
               MOVE LENGTH OF REQUEST-BUFFER TO BUFFER-LENGTH
               MOVE "MQGET" TO CALL-NAME
               CALL "MQGET" USING MQHC-DEF-HCONN REQUEST-QUEUE
                   REQUEST-DESCRIPTOR GET-OPTIONS BUFFER-LENGTH
                   REQUEST-BUFFER REQUEST-LENGTH COMP-CODE REASON
           END-IF.

       SERVE-REQUEST.
           EVALUATE TRUE
               WHEN REQUEST-LENGTH NOT = LENGTH OF TRANSFER
               WHEN AMOUNT IS NOT NUMERIC
                   MOVE "REFUSED, not a transfer" TO VERDICT
               WHEN FROM-ACCOUNT = TO-ACCOUNT
                   MOVE "REFUSED, the accounts are the same" TO VERDICT
               WHEN AMOUNT > 10000
                   MOVE "REFUSED, over the limit of 10000" TO VERDICT
               WHEN OTHER
                   SET ACCEPTED TO TRUE
                   MOVE "BANK.LEDGER" TO MQOD-OBJECTNAME
                   PERFORM FORWARD-REQUEST
           END-EVALUATE
           IF COMP-CODE NOT = MQCC-FAILED AND ASK-MSGTYPE = MQMT-REQUEST
               PERFORM SEND-REPLY
           END-IF.

       FORWARD-REQUEST.
      *>   What is kept must not expire as the request would have.
           MOVE MQEI-UNLIMITED TO ASK-EXPIRY
           MOVE MQPMO-SYNCPOINT TO MQPMO-OPTIONS
           MOVE "MQPUT1" TO CALL-NAME
           CALL "MQPUT1" USING MQHC-DEF-HCONN OBJECT-DESCRIPTOR
               REQUEST-DESCRIPTOR PUT-OPTIONS REQUEST-LENGTH
               REQUEST-BUFFER COMP-CODE REASON.

       SEND-REPLY.
           MOVE ASK-REPLYTOQ TO MQOD-OBJECTNAME
           MOVE ASK-REPLYTOQMGR TO MQOD-OBJECTQMGRNAME
           MOVE ASK-MSGID TO REPLY-CORRELID
           MOVE MQMT-REPLY TO REPLY-MSGTYPE
           MOVE MQFMT-STRING TO REPLY-FORMAT
           MOVE ASK-PERSISTENCE TO REPLY-PERSISTENCE
           MOVE MQPMO-SYNCPOINT TO MQPMO-OPTIONS
           MOVE LENGTH OF VERDICT TO BUFFER-LENGTH
           MOVE "MQPUT1" TO CALL-NAME
           CALL "MQPUT1" USING MQHC-DEF-HCONN OBJECT-DESCRIPTOR
               REPLY-DESCRIPTOR PUT-OPTIONS BUFFER-LENGTH VERDICT
               COMP-CODE REASON.

       COMMIT-IF-DONE.
           IF COMP-CODE = MQCC-FAILED
               PERFORM REPORT-CALL
           ELSE
               SET COMMIT-AND-REPEAT TO TRUE
           END-IF.

       REPORT-CALL.
           MOVE REASON TO SHOWN-REASON
           DISPLAY FUNCTION TRIM(CALL-NAME)
               " ended with reason code " SHOWN-REASON UPON SYSERR.
