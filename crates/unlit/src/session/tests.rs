use serde_json::{Value, json};
use unlit_core::{Limits, Move};
use unlit_text::format::{Format, Options};

use super::{Demands, Session};

fn session(options: Value) -> Session {
    let mut all = Options::default();
    for (name, value) in options.as_object().unwrap() {
        all.set_value(name, value).unwrap();
    }
    Session::new(all).unwrap()
}

#[test]
fn a_hint_follows_the_moves_so_far() {
    let session = session(json!({"hold-cost": 2}));
    let entry = session.take(&json!([[1, 1, 0], [1, 0, 0], [0, 0, 0]])).unwrap().only().unwrap();
    let hint = |played: &[Move]| {
        json!(
            session
                .hint(&entry, &Vec::from_iter(played.iter().map(|&step| step.into())), &Limits::default())
                .unwrap()
        )
    };
    assert_eq!(hint(&[]), json!({"status": "optimal", "move": 1, "cost": 1}));
    assert_eq!(hint(&[Move::Press(1), Move::Hold(9)]), json!({"status": "optimal", "move": "h9", "cost": 2}));
    assert_eq!(hint(&[Move::Press(1)]), json!({"status": "optimal", "cost": 0}));
}

#[test]
fn an_answer_is_moves_a_record_or_text() {
    let session = session(json!({}));
    let entry = session.read(b"110/100/000").unwrap().only().unwrap();
    let judge = Demands { optimal: true, ..Demands::default() }.judge(Format::Grid);
    let status = |answer| {
        session
            .check(&entry, &Session::claim(&entry, &answer).unwrap(), judge, &Limits::default())
            .unwrap()
            .status
    };
    assert_eq!([json!([1]), json!({"presses": [1]}), json!("1 1"), json!(1)].map(status), ["right"; 4]);
    assert_eq!([json!([9, 1, 9]), json!({"status": "unsolvable"}), json!("1 2")].map(status), ["wrong"; 3]);
    for answer in [json!([[1, 2]]), json!(["1 2"]), json!({}), json!("1 1\n1 1"), json!(-1)] {
        assert!(Session::claim(&entry, &answer).is_err(), "{answer}");
    }
}
