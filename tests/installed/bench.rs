//! Keeps the benchmark working. Its figures mean nothing here, among other tests.

use crate::support::{CHECKOUT, Sandbox};

/// The durable workloads are left out because they insist on a real disk.
#[test]
fn the_benchmark_reports_each_chosen_workload_and_cleans_up() {
    let sandbox = Sandbox::new();
    let line = format!(r#"ln -s "$MQ_FILE_PATH" tree && '{CHECKOUT}/benches/run' . -r 2 -s 0.05 W5 W6"#);
    let report = sandbox.run(&line).succeeds();
    let rows: Vec<_> = report.lines().filter(|row| row.contains("non-persistent")).collect();
    assert_eq!(rows.len(), 3, "{report}");
    for (row, broker) in rows.iter().zip(["carteiro", "fastpath", "carteiro"]) {
        let (_, figures) = row.split_once(broker).unwrap();
        assert!(figures.split_whitespace().all(|figure| figure.parse::<f64>().unwrap() >= 0.1), "{report}");
    }
    assert!(!sandbox.path("data").exists());
}

#[test]
fn the_benchmark_finds_that_a_read_only_branch_costs_no_sync() {
    let line = format!(r#"ln -s "$MQ_FILE_PATH" tree && '{CHECKOUT}/benches/run' . -r 1 -s 0.05 X0"#);
    let report = Sandbox::new().run(&line).succeeds();
    assert!(report.contains("Log syncs for each transaction\nX0     0.000 "), "{report}");
}

/// A search through the backlog would take hundreds of times longer, which no noise can imitate.
#[test]
fn the_benchmark_finds_that_no_get_searches_a_deep_queue() {
    let line = format!(r#"ln -s "$MQ_FILE_PATH" tree && '{CHECKOUT}/benches/run' . -r 1 -s 0.2 -d 40000 D"#);
    let report = Sandbox::new().run(&line).succeeds();
    let rows = report.lines().filter(|row| row.starts_with("D "));
    let ratios: Vec<f64> = rows.map(|row| row.rsplit(' ').next().unwrap().parse().unwrap()).collect();
    assert!(ratios.len() == 5 && ratios.iter().all(|ratio| *ratio < 10.0), "{report}");
}
