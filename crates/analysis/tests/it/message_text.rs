//! Cleaning and masking of what strangers write.

use mailtag_analysis::text::clean;
use mailtag_model::{Untrusted, one_line};

#[test]
fn one_time_codes_are_masked() {
    for (raw, masked) in [
        ("G-123456 is your Google verification code", "•-•••••• is your Google verification code"),
        ("Your code is 123 456", "Your code is ••• •••"),
        ("Your code is 481516, save it", "Your code is ••••••, save it"),
        ("Your code: 2024", "Your code: ••••"),
        ("Sign-in code AB12-CD34", "Sign-in code ••••-••••"),
        ("Use 4815 to log in", "Use •••• to log in"),
        ("Your login code is dusk-lamp-fern", "Your login code is ••••-••••-••••"),
        ("Confirmation code: QXZ-RTP", "Confirmation code: •••-•••"),
        ("Code for your order: 481516", "Code for your order: ••••••"),
        ("OTP 481516 for order 220431", "OTP •••••• for order 220431"),
        ("Votre code de connexion : 48 15 16", "Votre code de connexion : •• •• ••"),
        ("481516 es tu código de verificación", "•••••• es tu código de verificación"),
        ("Ihre TAN lautet 902114.", "Ihre TAN lautet ••••••."),
        ("Ваш код: 481516", "Ваш код: ••••••"),
        ("您的验证码是481516", "您的验证码是••••••"),
        ("認証コード：４８１５１６", "認証コード：••••••"),
        ("Your co\u{200B}de is 48\u{200D}15\u{AD}16", "Your code is ••••••"),
    ] {
        assert_eq!(clean(raw).as_str(), masked);
    }
}

#[test]
fn other_numbers_stay() {
    for text in [
        "Order #481516 has shipped",
        "Please verify invoice 481516",
        "Confirm your order no. 481516",
        "Your postal code is 90210",
        "Promo code 481516 ends today",
        "Use code WINTER25",
        "20% less with code X7K9P2",
        "Code of conduct 2026",
        "Verify your payment of $1500 by 2026-12-28",
        "New login from iPhone15",
        "Error code 40401 in build 8812",
    ] {
        assert_eq!(clean(text).as_str(), text);
    }
}

#[test]
fn cleaning_drops_the_unseen_and_keeps_joiners() {
    assert_eq!(one_line(" a\u{202E}b\u{1B}\u{0}\r\n\tc\u{2028}d\u{E0041}\u{FEFF} "), "ab c d");
    assert_eq!(one_line("😀\u{FE0F}\u{FE0F}\u{FE01}\u{200D}\u{200D}"), "😀\u{FE0F}\u{200D}");
    for text in ["می\u{200C}خواهم", "क्\u{200D}ष", "❤\u{FE0F}\u{200D}🔥", "1\u{FE0F}\u{20E3}"] {
        assert_eq!(one_line(text), text);
    }
}

#[test]
fn a_code_is_masked_though_the_cap_cuts_off_the_words_that_mark_it() {
    let text = clean(&format!("481516 {} verification code", "and ".repeat(100)));
    assert!(text.as_str().starts_with("•••••• and"));
}

#[test]
fn untrusted_text_is_capped_and_settled() {
    let pieces = [
        "code",
        " ",
        " ",
        "-",
        ":",
        "is",
        "promo",
        "order",
        "verify",
        "12",
        "3456",
        "AB",
        "é",
        "码",
        "•",
        "%",
        "\n",
        "\u{200D}",
        "\u{FE0F}",
        "\u{20E3}",
        "\u{202E}",
        "\u{E0041}",
    ];
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..500 {
        let raw: String = (0..random.usize(..250)).map(|_| random.choice(pieces).unwrap()).collect();
        let text = clean(&raw);
        assert!(text.as_str().chars().count() <= Untrusted::CAP);
        assert!(!text.as_str().contains(['\n', '\u{202E}', '\u{E0041}']), "{raw:?}");
        assert_eq!(clean(text.as_str()), text, "{raw:?}");
    }
}
