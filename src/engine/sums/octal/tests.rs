use super::*;

fn computed(digits: &[u8], len: usize) -> Octal {
    let mut octal = Octal::new(digits);
    assert!(octal.extend_to(len, &mut (1 << 40)));
    octal
}

fn by_definition(digits: &[u8], len: usize) -> Vec<u16> {
    let mut values = vec![0];
    for size in 1..len {
        let mut seen = [false; 1024];
        for (taken, digit) in digits.iter().enumerate().take(size + 1) {
            let rest = size - taken;
            seen[0] |= digit & 1 != 0 && rest == 0;
            if digit & 2 != 0 && rest > 0 {
                seen[values[rest] as usize] = true;
            }
            for part in (1..rest).filter(|_| digit & 4 != 0) {
                seen[(values[part] ^ values[rest - part]) as usize] = true;
            }
        }
        values.push(seen.iter().position(|&seen| !seen).unwrap() as u16);
    }
    values
}

#[test]
fn every_short_code_agrees_with_the_definition() {
    for code in 0..1024u16 {
        let digits =
            [code >> 9 << 2, code >> 6 & 7, code >> 3 & 7, code & 7].map(|digit| digit as u8);
        assert_eq!(
            computed(&digits, 300).values(),
            by_definition(&digits, 300),
            "{digits:?}"
        );
    }
}

#[test]
fn a_period_is_proved_by_just_enough_values() {
    let kayles = [0, 7, 7, 0];
    assert_eq!(
        computed(&kayles, 2 * 71 + 2 * 12 + 2).period(),
        Some((71, 12))
    );
    assert_eq!(computed(&kayles, 2 * 71 + 2 * 12 + 1).period(), None);
    assert_eq!(computed(&[0, 3, 3], 100).period(), Some((1, 3)));
    assert_eq!(computed(&[0, 0], 100).period(), Some((1, 1)));
}

#[test]
fn a_long_period_is_guessed_before_it_is_proved() {
    let octal = computed(&[0, 1, 2, 7], 56_000);
    assert_eq!(
        (octal.period(), octal.likely_period()),
        (None, Some((46_578, 4)))
    );
    assert_eq!(octal.mask(), 3);
    assert_eq!(computed(&[0, 6], 5_000).likely_period(), None);
}

#[test]
fn running_out_of_work_loses_nothing() {
    let (mut octal, mut work) = (Octal::new(&[0, 1, 6]), 5_000);
    assert!(!octal.extend_to(1_000, &mut work));
    assert_eq!(work, 0);
    assert!(octal.extend_to(1_000, &mut 1_000_000));
    assert_eq!(octal.values(), by_definition(&[0, 1, 6], 1_000));
}
