      *> Called by mixed.c with its handles, and calls it back.
       IDENTIFICATION DIVISION.
       PROGRAM-ID. MIXED.
       DATA DIVISION.
       WORKING-STORAGE SECTION.
       01  MD.          COPY CMQMDV.
       01  PMO.         COPY CMQPMOV.
       01  OWN-HCONN    PIC S9(9) BINARY.
       01  CC           PIC S9(9) BINARY.
       01  RC           PIC S9(9) BINARY.
       01  NATIVE-CC    PIC S9(9) COMP-5 VALUE -1.
       01  NATIVE-RC    PIC S9(9) COMP-5 VALUE -1.
       LINKAGE SECTION.
       01  HCONN        PIC S9(9) COMP-5.
       01  HOBJ         PIC S9(9) COMP-5.
       PROCEDURE DIVISION USING HCONN HOBJ.
           CALL "MQCONN" USING "QM1" OWN-HCONN CC RC
           IF RC NOT = 2002 OR OWN-HCONN NOT = HCONN
               GOBACK RETURNING 1
           END-IF
           PERFORM PUT-ONE
           CALL "called_bare"
           CALL "called_with_results" USING HCONN NATIVE-CC NATIVE-RC
           IF NATIVE-RC = 0
               CALL "called_to_disconnect"
                   USING HOBJ NATIVE-CC NATIVE-RC
           END-IF
           IF NATIVE-CC NOT = 0 OR NATIVE-RC NOT = 0
               GOBACK RETURNING 2
           END-IF
           PERFORM PUT-ONE
           GOBACK.

       PUT-ONE.
           CALL "MQPUT" USING OWN-HCONN HOBJ MD PMO 5 "COBOL" CC RC
           IF RC NOT = 0
               GOBACK RETURNING RC
           END-IF.
