use super::Formula;
use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};

#[test]
fn each_formula_is_right_in_both_notations() {
    let cases = [
        (
            r"\cancel{ab}",
            "<mrow class=\"cancel\"><mrow><mi>a</mi><mi>b</mi>",
            "cancel(a b)",
        ),
        (r"a \not\equiv b", ">≢<", r"\u{2262}"),
        (
            r"\overline{abc}",
            "<mrow class=\"overline\">",
            "overline(a b c)",
        ),
        (r"\text{50\%}", "<mtext>50%</mtext>", "\"50%\""),
        ("50% + x", "<mi>x</mi>", r"\%"),
        ("a % why\n+ b", ">+</mo><mi>b</mi>", "a + b"),
        (
            r"\text{if $n$}",
            "</mtext><mrow><mi>n</mi>",
            "\"if \")/**/n",
        ),
        ("a~b", "<mspace width=\"0.33em\">", "#h(0.33em)"),
        (
            r"\sqrt[n+1]{x}",
            "<mn>1</mn></mrow></mroot>",
            "root(n + 1, x)",
        ),
        (
            "1,2",
            "<mn>1</mn><mo form=\"infix\">,</mo><mn>2</mn>",
            r"1 \, 2",
        ),
        (r"\mathbb{N}\mathbf{x}", ">𝐱<", r"\u{2115}"),
        (
            r"\begin{array}{c|r} a & b \\ \hline c & d \end{array}",
            "<mtd class=\"right rule-above rule-left\"><mi>d</mi>",
            "grid.hline(y: 1, stroke: 0.5pt), grid.vline(x: 1",
        ),
    ];
    for (tex, mathml, typst) in cases {
        let formula = Formula::read(tex, false).expect(tex);
        assert!(formula.html("").contains(mathml), "{}", formula.html(""));
        assert!(formula.typst().contains(typst), "{}", formula.typst());
    }
}

#[test]
fn what_would_come_out_wrong_is_left_as_typed() {
    for tex in [
        r"\text{\unknown}",
        r"\sideset{_a}{_b}\sum",
        r"\operatorname*{arg\,max}",
        r"\colorbox{red}{x}",
        r"\begin{array}{c:c} a & b \end{array}",
        r"\def\a{\a\a}\a",
    ] {
        assert!(Formula::read(tex, false).is_none(), "{tex}");
    }
}

#[test]
fn any_jumble_is_refused_or_is_well_formed() {
    let parts = r"x 1 1, 2. + - = < & \\ { } { } ^ _ ' % $ ~ é ( ) [ ] | \frac \sqrt \text{ \not \cancel \overline \sum \max \left( \right) \middle| \big \mathbb \bf \displaystyle \color{red} \pmod \hline \begin{array}{|c|c|} \end{array} \begin{cases} \end{cases} \underbrace \quad \";
    let parts: Vec<&str> = parts.split(' ').collect();
    let mut dice = Pcg64::seed_from_u64(1);
    let mut understood = 0;
    for _ in 0..20_000 {
        let length = 1 + dice.next_u32() % 7;
        let jumble: Vec<&str> = (0..length)
            .map(|_| parts[dice.next_u32() as usize % parts.len()])
            .collect();
        if let Some(formula) = Formula::read(&jumble.join(" "), true) {
            let html = formula.html("").replace("<wbr>", "");
            assert!(roxmltree::Document::parse(&html).is_ok(), "{html}");
            assert!(!formula.typst().is_empty());
            understood += 1;
        }
    }
    assert!(understood > 1000);
}
