      *> Removes messages from a queue and prints them, until none has
      *> come for 15 seconds. MQSAMP_WAIT_SECONDS sets another wait.
      *>
      *>   cobget QUEUE [QMGR]
      *>
      *> To build it, after `. setmqenv -s`:  cobc -x cobget.cbl
       IDENTIFICATION DIVISION.
       PROGRAM-ID. COBGET.

       DATA DIVISION.
       WORKING-STORAGE SECTION.
      *> The MQI's constants, then its structures with their defaults.
       01  MQ-CONSTANTS.       COPY CMQV.
       01  OBJECT-DESCRIPTOR.  COPY CMQODV.
       01  MESSAGE-DESCRIPTOR. COPY CMQMDV.
       01  GET-OPTIONS.        COPY CMQGMOV.

      *> A blank name means the default queue manager.
       01  QMGR-NAME           PIC X(48) VALUE SPACES.
       01  HCONN               PIC S9(9) BINARY.
       01  HOBJ                PIC S9(9) BINARY.
       01  OPEN-OPTIONS        PIC S9(9) BINARY.
       01  BUFFER              PIC X(1048576).
       01  BUFFER-LENGTH       PIC S9(9) BINARY VALUE 1048576.
       01  DATA-LENGTH         PIC S9(9) BINARY.
       01  COMP-CODE           PIC S9(9) BINARY.
       01  REASON              PIC S9(9) BINARY.
       01  WAIT-SECONDS        PIC 9(5).
       01  CALL-NAME           PIC X(8).
       01  SHOWN-REASON        PIC 9(4).

       PROCEDURE DIVISION.
       MAIN.
           ACCEPT MQOD-OBJECTNAME FROM ARGUMENT-VALUE
           ACCEPT QMGR-NAME FROM ARGUMENT-VALUE
           IF MQOD-OBJECTNAME = SPACES
               DISPLAY "Usage: cobget QUEUE [QMGR]" UPON SYSERR
               STOP RUN RETURNING 99
           END-IF
           ACCEPT WAIT-SECONDS FROM ENVIRONMENT "MQSAMP_WAIT_SECONDS"
               ON EXCEPTION MOVE 15 TO WAIT-SECONDS
           END-ACCEPT

           MOVE "MQCONN" TO CALL-NAME
           CALL "MQCONN" USING QMGR-NAME HCONN COMP-CODE REASON
           PERFORM CHECK-CALL

           COMPUTE OPEN-OPTIONS = MQOO-INPUT-AS-Q-DEF
               + MQOO-FAIL-IF-QUIESCING
           MOVE "MQOPEN" TO CALL-NAME
           CALL "MQOPEN" USING HCONN OBJECT-DESCRIPTOR OPEN-OPTIONS
               HOBJ COMP-CODE REASON
           PERFORM CHECK-CALL

           PERFORM GET-MESSAGE
           PERFORM UNTIL REASON = MQRC-NO-MSG-AVAILABLE
               PERFORM CHECK-CALL
               PERFORM PRINT-MESSAGE
               PERFORM GET-MESSAGE
           END-PERFORM
           DISPLAY "no more messages"

      *>   Disconnecting closes the queue too.
           MOVE "MQDISC" TO CALL-NAME
           CALL "MQDISC" USING HCONN COMP-CODE REASON
           PERFORM CHECK-CALL
           STOP RUN.

      *> MQGET selects by the MsgId and CorrelId in the descriptor,
      *> then overwrites them. Cleared, they match any message.
       GET-MESSAGE.
           MOVE MQMI-NONE TO MQMD-MSGID
           MOVE MQCI-NONE TO MQMD-CORRELID
           COMPUTE MQGMO-OPTIONS = MQGMO-WAIT + MQGMO-NO-SYNCPOINT
               + MQGMO-FAIL-IF-QUIESCING
           COMPUTE MQGMO-WAITINTERVAL = WAIT-SECONDS * 1000
           MOVE "MQGET" TO CALL-NAME
           CALL "MQGET" USING HCONN HOBJ MESSAGE-DESCRIPTOR GET-OPTIONS
               BUFFER-LENGTH BUFFER DATA-LENGTH COMP-CODE REASON.

       PRINT-MESSAGE.
           IF DATA-LENGTH = 0
               DISPLAY "message <>"
           ELSE
               DISPLAY "message <" BUFFER(1:DATA-LENGTH) ">"
           END-IF.

      *> Every call ends with a completion code and a reason code.
      *> A warning stops this program too: 2080 means that a message
      *> is longer than the buffer, and has stayed on the queue.
       CHECK-CALL.
           IF COMP-CODE NOT = MQCC-OK
               MOVE REASON TO SHOWN-REASON
               DISPLAY FUNCTION TRIM(CALL-NAME)
                   " ended with reason code " SHOWN-REASON UPON SYSERR
               STOP RUN RETURNING 1
           END-IF.
