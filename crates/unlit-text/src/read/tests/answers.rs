use crate::format::{AnswerReader, Claim};
use unlit_core::Move::{Hold, Press};

#[test]
fn moves_and_json_say_the_same_things() {
    let text = "\u{FEFF}3 1 h16 1\r\n\r\n0\nunsolvable\nunknown\n\
        {\"status\":\"optimal\",\"cost\":3,\"lower_bound\":3,\n\"presses\":[1],\"holds\":[16],\"name\":\"}\"}\n\
        {\"status\":\"unsolvable\",\"witness\":[1,0],\"repair\":[1],\"repair_optimal\":true}{\"presses\":[]}";
    let solution =
        |moves, cost| Claim::Solution { moves, cost, lower_bound: None, is_optimal: false, left: None };
    let expected = [
        solution(vec![Press(1).into(), Hold(16).into(), Press(1).into()], Some(3)),
        solution(vec![], Some(0)),
        Claim::Unsolvable { witness: None, repair: None, is_repair_optimal: false },
        Claim::Unknown,
        Claim::Solution {
            moves: vec![Press(1).into(), Hold(16).into()],
            cost: Some(3),
            lower_bound: Some(3),
            is_optimal: true,
            left: None,
        },
        Claim::Unsolvable { witness: Some(vec![1, 0]), repair: Some(vec![1]), is_repair_optimal: true },
        solution(vec![], None),
    ];
    assert_eq!(AnswerReader::new(text.as_bytes()).collect::<Result<Vec<_>, _>>().unwrap(), expected);
    assert_eq!(AnswerReader::new(&b""[..]).count(), 0);
}

#[test]
fn a_mistake_has_its_place_and_ends_the_answers() {
    for (text, words) in [
        ("0\n  2 1 x\n0", "line 2, column 7: expected a button"),
        ("0\nsolved\n0", "line 2, column 1: expected a cost"),
        ("0\n{\"status\":\n\"done\"}", "line 3, column 6: unknown variant"),
        ("0\n{\"presses\":[-1]}", "line 2, column 14"),
        ("0\n{\"board\":[]}", "line 2, column 1: expected an answer"),
    ] {
        let items: Vec<_> = AnswerReader::new(text.as_bytes()).collect();
        assert!(matches!(&items[..], [Ok(_), Err(error)] if error.to_string().contains(words)), "{items:?}");
    }
}
