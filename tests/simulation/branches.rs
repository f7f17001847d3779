//! XA branches on the simulated disk.

use carteiro::mqi::constants::*;
use carteiro::mqi::xa::Xid;
use carteiro::protocol::{Answer, Ending, Heuristic, Request, Resolution, Starting, XaCall};

use crate::calls::{self, INSPECTOR};
use crate::machine::Machine;
use crate::{boot, new_queue_manager, numbers, put_many};

const MONITOR: u64 = 2;

fn xid() -> Xid {
    Xid { format_id: 1, gtrid: vec![1], bqual: vec![2] }
}

fn xa(machine: &mut Machine, from: u64, call: XaCall) -> Answer {
    machine.call(from, Request::Xa(call), Vec::new()).unwrap().0
}

/// The branch gets message 0 from SLOW, and puts message 7 there.
fn prepare(machine: &mut Machine) {
    put_many(machine, "SLOW", 1, 100);
    machine.connect(MONITOR);
    let (hobj, data) = (machine.open(MONITOR, "SLOW"), calls::data(7, 10_000));
    xa(machine, MONITOR, XaCall::Open);
    xa(machine, MONITOR, XaCall::Start { xid: xid(), manner: Starting::New, wait: true });
    machine.call(MONITOR, calls::get(hobj, MQGMO_SYNCPOINT), Vec::new()).unwrap();
    machine.call(MONITOR, calls::put(hobj, MQPMO_SYNCPOINT, &data), data).unwrap();
    xa(machine, MONITOR, XaCall::End { xid: xid(), manner: Ending::Success });
    assert_eq!(xa(machine, MONITOR, XaCall::Prepare(xid())), Answer::Done(None));
}

/// Enough traffic to move everything that is live at least once.
fn churn(machine: &mut Machine) {
    for _ in 0..12 {
        put_many(machine, "BUSY", 5, 60_000);
        numbers(machine, "BUSY", MQGMO_NONE);
    }
}

#[test]
fn a_branch_is_wholly_in_doubt_or_wholly_decided_after_compaction_and_a_power_cut() {
    let mut decided_count = 0;
    for seed in 0..32 {
        let (disk, mut machine) = new_queue_manager(seed);
        prepare(&mut machine);
        churn(&mut machine);
        assert!(disk.contents("0000000001.log").is_err(), "the branch's first segment is still there");
        let Ok((Answer::Transactions(listed), _)) =
            machine.call(INSPECTOR, Request::Transactions, Vec::new())
        else {
            panic!("no listing");
        };
        let resolve =
            |decided| Request::Resolve { number: listed[0].number, resolution: Resolution::Decide(decided) };
        let (decision, outcome, remembered) = match seed % 4 {
            0 => (Request::Xa(XaCall::Commit { xid: xid(), one_phase: false }), 7, false),
            1 => (Request::Xa(XaCall::Rollback(xid())), 0, false),
            2 => (resolve(Heuristic::Committed), 7, true),
            _ => (resolve(Heuristic::RolledBack), 0, true),
        };
        disk.state().changes_left = 1;
        machine.send(MONITOR, decision, Vec::new());
        while machine.step().is_ok() {}

        disk.restore_power(u64::MAX);
        churn(&mut boot(&disk, seed).unwrap());
        let mut machine = boot(&disk, seed).unwrap();
        let visible = numbers(&mut machine, "SLOW", MQGMO_BROWSE_NEXT);
        let decided = !visible.is_empty();
        assert!(!decided || visible == [outcome], "seed {seed}: {visible:?}");
        let expected = if decided && !remembered { vec![] } else { vec![xid()] };
        assert_eq!(xa(&mut machine, INSPECTOR, XaCall::Recover), Answer::Xids(expected), "seed {seed}");
        if !decided {
            xa(&mut machine, INSPECTOR, XaCall::Commit { xid: xid(), one_phase: false });
            assert_eq!(numbers(&mut machine, "SLOW", MQGMO_NONE), [7], "seed {seed}");
        }
        decided_count += u32::from(decided);
    }
    assert!((1..32).contains(&decided_count), "{decided_count} decisions survived");
}
