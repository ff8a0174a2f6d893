//! Private mail, unsure mail and the owner's word, from the mailbox to the agent.

use serde_json::{Value, json};

use crate::support::agent::texts;
use crate::support::home::Home;
use crate::support::hours_ago;
use crate::support::mail::{Maildir, email, email_with, message_id, note};
use crate::support::receiver::Receiver;

const CARE: &str =
    "Your prescription is ready, and your blood test results are in the patient portal. Ask your doctor.";
const PLAIN: &str = "Are you free for dinner on Saturday? Love to the kids.";
const FAILED: &str = "Authentication-Results: mx.example.com; spf=fail; dmarc=fail\n";

fn run(home: &Home, line: &str) -> Value {
    home.json(&line.split(' ').collect::<Vec<_>>())
}

/// An installation with the agent `all`, which has all emails and their subjects.
fn start() -> (Home, Maildir) {
    let home = Home::new();
    let maildir = home.add_maildir("mail", &[]);
    run(&home, "keys create all --all-emails --subject --flagged show");
    (home, maildir)
}

/// Each arrives a little later than the one before.
fn receive(home: &Home, maildir: &Maildir, emails: &[Vec<u8>]) {
    for (index, email) in emails.iter().enumerate() {
        maildir.deliver("", email, hours_ago((emails.len() - index) as i64), "");
    }
    home.sync();
}

/// The subjects that the agent gets, sorted. Its total, which comes from the rollups, must agree.
#[track_caller]
fn gets(home: &Home, agent: &str) -> Vec<String> {
    let preview = home.json(&["agents", "preview", agent]);
    let mut subjects = texts(&preview["emails"], "subject");
    assert_eq!(preview["total"], subjects.len());
    subjects.sort();
    subjects
}

fn id(home: &Home, subject: &str) -> String {
    home.email(subject)["id"].as_str().unwrap().to_owned()
}

fn reply(to: &str, from: &str, subject: &str) -> Vec<u8> {
    email_with(&format!("In-Reply-To: {}\n", message_id(to)), from, subject, PLAIN)
}

#[test]
fn an_agent_gets_an_email_only_if_all_its_marks_are_allowed() {
    let (home, maildir) = start();
    let code = email("no-reply@shop.example", "Sign in", "Your verification code is 481516. It expires in 10 minutes.");
    receive(&home, &maildir, &[note("Dinner"), email("desk@elm.example", "Results", CARE), code]);
    assert_eq!([&home.email("Results")["private"], &home.email("Dinner")["private"]], [&json!(["health"]), &json!([])]);
    assert_eq!(gets(&home, "all"), ["Dinner", "Sign in"]);
    let withheld = &run(&home, "agents preview all")["withheld"]["marks"];
    assert_eq!(withheld[0], json!({"mark": "health", "emails": 1, "would_show": 1}));

    run(
        &home,
        &format!("emails relabel {} {} {} Work", id(&home, "Results"), id(&home, "Sign in"), id(&home, "Dinner")),
    );
    run(&home, "keys create work --category Work --subject");
    assert_eq!(gets(&home, "work"), ["Dinner"]);
    run(&home, "agents update work --category Work Security");
    assert_eq!(gets(&home, "work"), ["Dinner", "Sign in"]);
    assert_eq!(
        run(&home, "agents update work --private legal,Health")["permissions"]["private"],
        json!(["health", "legal"])
    );
    assert_eq!(gets(&home, "work").len(), 3);

    run(&home, &format!("emails private {}", id(&home, "Results")));
    assert_eq!(home.email("Results")["private"], json!(["health", "manual"]));
    assert_eq!(gets(&home, "work"), ["Dinner", "Sign in"]);
    run(&home, &format!("emails private {} --off", id(&home, "Results")));
    assert_eq!(gets(&home, "all").len(), 3);

    home.fails(&["agents", "update", "work", "--private", "none,health"], 2, "--private must be one of");
    home.fails(&["emails", "private", &id(&home, "Dinner"), "0000000000000000"], 1, "no email");
    assert_eq!(home.email("Dinner")["private"], json!([]));
}

#[test]
fn replies_inherit_from_their_thread_in_whatever_order_it_is_read() {
    let (home, maildir) = start();
    receive(&home, &maildir, &[reply("Second", "c@three.example", "Third"), reply("First", "b@two.example", "Second")]);
    assert_eq!(gets(&home, "all"), ["Second", "Third"]);
    receive(&home, &maildir, &[email("a@one.example", "First", CARE)]);
    assert_eq!((gets(&home, "all").len(), &home.email("Third")["private"]), (0, &json!(["health"])));
    run(&home, &format!("emails private {} --off", id(&home, "First")));
    assert_eq!(gets(&home, "all").len(), 3);

    receive(&home, &maildir, &[reply("Hen", "d@four.example", "Egg"), reply("Egg", "e@five.example", "Hen")]);
    run(&home, &format!("emails private {}", id(&home, "Egg")));
    assert_eq!(home.email("Hen")["private"], json!(["manual"]));
}

#[test]
fn a_sender_passes_its_marks_on_but_a_shared_domain_does_not() {
    let (home, maildir) = start();
    let mail = [
        email("news@elm.example", "Parking", PLAIN),
        email("desk@elm.example", "Results", CARE),
        email("ann@gmail.com", "Mum", CARE),
        email("bob@gmail.com", "Dinner", PLAIN),
    ];
    receive(&home, &maildir, &mail);
    assert_eq!(gets(&home, "all"), ["Dinner"]);
    let parking = home.email("Parking");
    assert_eq!([&parking["private"], &parking["maybe_private"]], [&json!([]), &json!(["health"])]);
    assert!(texts(&run(&home, "emails list --unsure"), "subject").contains(&"Parking".into()));

    run(&home, "senders set elm.example --clear");
    assert_eq!(gets(&home, "all"), ["Dinner", "Parking"]);
    assert!(!texts(&run(&home, "emails list --unsure"), "subject").contains(&"Parking".into()));
    receive(&home, &maildir, &[email("desk@elm.example", "More results", CARE)]);
    assert_eq!(home.email("Parking")["private"], json!(["health"]));
}

#[test]
fn a_rule_holds_for_past_and_future_mail_but_not_for_a_forger() {
    let (home, maildir) = start();
    let from_club = |headers, subject| email_with(headers, "Club <chair@news.club.example>", subject, PLAIN);
    receive(&home, &maildir, &[from_club("", "Past"), from_club("", "Mine"), from_club(FAILED, "Forged")]);
    run(&home, &format!("emails relabel {} Work", id(&home, "Mine")));
    run(&home, "senders set club.example --category Travel");
    receive(&home, &maildir, &[from_club("", "Future"), from_club(FAILED, "Forged again")]);
    run(&home, "emails resort");
    run(&home, "keys create trips --category Travel --subject --flagged show");
    assert_eq!(gets(&home, "trips"), ["Future", "Past"]);

    home.json(&["senders", "set", "The Club <Chair@news.club.example>", "--private"]);
    assert_eq!((gets(&home, "all").len(), &home.email("Forged")["private"]), (0, &json!(["manual"])));
    run(&home, "cleanup protect bank.example");
    let senders = texts(&run(&home, "senders list"), "sender");
    assert_eq!(senders, ["bank.example", "chair@news.club.example", "club.example"]);
    run(&home, "senders unset bank.example chair@news.club.example club.example");
    assert_eq!((gets(&home, "all").len(), run(&home, "senders list")), (5, json!([])));
    assert_eq!(home.email("Past")["labelled_by"], "sorter");

    home.fails(&["senders", "set", "Ann", "--private"], 2, "must be an address");
    home.fails(&["senders", "set", "club.example"], 2, "--private");
    home.fails(&["senders", "unset", "club.example"], 1, "Nothing is set");
}

#[test]
fn a_private_category_marks_its_mail_and_no_agent_can_undo_that() {
    let (home, maildir) = start();
    receive(&home, &maildir, &[note("Moved"), email("kim@else.example", "Other", PLAIN)]);
    run(&home, "categories create Diary");
    run(&home, &format!("emails relabel {} Diary", id(&home, "Moved")));
    run(&home, &format!("emails relabel {} Personal", id(&home, "Other")));
    run(&home, "categories update Diary --private");
    receive(&home, &maildir, &[email("sam@example.org", "Later", "Your order has shipped. Track your parcel.")]);
    assert_eq!(gets(&home, "all"), ["Other"]);
    run(&home, "categories update Diary --no-private");
    assert_eq!(gets(&home, "all").len(), 3);

    run(&home, "categories update Diary --private");
    let agent = home.agent("editor", &["--all-emails", "--private", "all", "--change", "labels,categories"]);
    let _served = home.serve();
    assert_eq!(agent.code("delete_category", json!({"name": "Diary"})), "IN_USE");
    agent.ok("relabel_email", json!({"id": id(&home, "Moved"), "category": "Work"}));
    assert_eq!(home.email("Moved")["private"], json!(["manual"]));
    assert!(!agent.ok("get_connection_status", json!({})).to_string().contains("private"));
}

#[test]
fn mail_of_unsure_category_needs_all_of_them_until_the_owner_settles_it() {
    let (home, maildir) = start();
    receive(&home, &maildir, &[note("Dinner")]);
    // Two categories that the sorter can't tell apart.
    for name in ["Apiary", "Hives"] {
        home.json(&["categories", "create", name, "--description", "beekeeping, honey, queen bees, swarms and wax"]);
    }
    receive(&home, &maildir, &[email("kim@else.example", "Honey", "Beekeeping: honey, queen bees, swarms and wax.")]);
    let honey = home.email("Honey");
    let (best, rival) = (honey["category"].as_str().unwrap(), honey["maybe_categories"][0].as_str().unwrap());
    for line in [
        format!("views create Best --category {best}"),
        format!("views create Rival --category {rival}"),
        format!("views create Elsewhere --category {rival} --sender-domain shop.example"),
        format!("keys create one --subject --category {best}"),
        format!("keys create both --subject --category {best} {rival}"),
        "keys create view --subject --view Best Elsewhere".into(),
        "keys create views --subject --view Best Rival".into(),
    ] {
        run(&home, &line);
    }
    let counts = || ["one", "both", "view", "views"].map(|agent| gets(&home, agent).len());
    assert_eq!(counts(), [0, 1, 0, 1]);
    assert_eq!(run(&home, "agents preview one")["withheld"]["unsure"], 1);
    assert!(texts(&run(&home, "emails list --unsure"), "subject").contains(&"Honey".into()));
    run(&home, &format!("emails relabel {} {best}", id(&home, "Honey")));
    assert_eq!((counts(), &home.email("Honey")["unsure"]), ([1; 4], &json!(false)));
}

#[test]
fn holding_new_senders_shows_only_those_that_the_owner_cleared() {
    let (home, maildir) = start();
    receive(&home, &maildir, &[note("Known")]);
    let created = run(&home, "keys create held --all-emails --subject --flagged show --new-senders hold");
    assert_eq!(created["senders"], json!([{"address": "sam@example.org", "name": "Sam", "emails": 1}]));
    let forged = email_with(FAILED, "sam@example.org", "Forged", PLAIN);
    receive(&home, &maildir, &[note("Again"), email("kim@example.org", "Stranger", PLAIN), forged]);
    run(&home, "agents update held --window 7d --new-senders hold");
    assert_eq!(gets(&home, "held"), ["Again", "Known"]);
    assert_eq!(texts(&run(&home, "agents preview held")["withheld"]["new_senders"], "address"), ["kim@example.org"]);
    run(&home, "senders set kim@example.org --clear");
    assert_eq!(gets(&home, "held"), ["Again", "Known", "Stranger"]);
}

#[test]
fn a_message_id_that_names_a_hidden_sender_is_null_and_what_got_out_is_recorded() {
    let (home, maildir) = start();
    receive(&home, &maildir, &[note("Named"), email("kim@else.example", "Unnamed", PLAIN), note("Unread")]);
    let (agent, _served) = (home.agent("desk", &["--all-emails"]), home.serve());
    let shown =
        |subject| agent.ok("get_email", json!({"message_id": message_id(subject)}))["email"]["message_id"].clone();
    assert_eq!([shown("Named"), shown("Unnamed")], [Value::Null, message_id("Unnamed").into()]);
    run(&home, "agents update desk --message-id");
    assert_eq!(shown("Named"), message_id("Named"));

    run(&home, "agents preview desk");
    run(&home, "agents revoke desk");
    assert_eq!(texts(&run(&home, "agents seen Desk"), "subject"), ["Unnamed", "Named"]);
    assert_eq!(run(&home, "agents seen all"), json!([]));
    home.fails(&["agents", "seen", "nobody"], 1, "agent");
    for line in ["emails explain ID", "emails private ID", "emails relabel ID Work"] {
        assert_eq!(run(&home, &line.replace("ID", &id(&home, "Named")))["seen_by"], json!(["desk"]), "{line}");
    }
}

#[test]
fn a_message_id_that_only_ends_like_its_senders_name_is_shown() {
    let (home, maildir) = start();
    let bytes = String::from_utf8(email("kim@travel.example", "Ending", PLAIN)).unwrap();
    receive(&home, &maildir, &[bytes.replace("@example.org>", "@mta.travel>").into_bytes()]);
    let (agent, _served) = (home.agent("desk", &["--all-emails"]), home.serve());
    assert_eq!(agent.ok("list_emails", json!({}))["emails"][0]["message_id"], "<Ending@mta.travel>");
}

#[test]
fn trust_makes_mail_safe_and_a_sender_must_be_proven_for_it() {
    let (home, maildir) = start();
    let passed = "Authentication-Results: mx.example.com; spf=pass; dkim=pass header.d=firm.example; dmarc=pass\n";
    let lure = "Your account will be suspended. Verify your password now at http://192.0.2.7/login within 24 hours.";
    let from_firm = |headers: &str, subject| email_with(headers, "PayPal <it@firm.example>", subject, lure);
    let other_server = passed.replace("mx.example.com", "mx.forger.example");
    let mail = [
        from_firm(passed, "One"),
        from_firm(passed, "Two"),
        from_firm(passed, "Three"),
        from_firm(&other_server, "Unproven"),
    ];
    receive(&home, &maildir, &mail);
    let level = |subject| home.email(subject)["safety"]["level"].clone();
    let found = level("Unproven");
    assert!(found != "safe" && level("One") != "safe");
    run(&home, "senders set it@firm.example --trust");
    assert_eq!([level("One"), level("Unproven")], [json!("safe"), found.clone()]);

    let unproven = id(&home, "Unproven");
    run(&home, &format!("emails trust {unproven}"));
    assert_eq!(
        (level("Unproven"), &run(&home, &format!("emails explain {unproven}"))["overruled"]["level"]),
        (json!("safe"), &found)
    );
    run(&home, &format!("emails trust {unproven} --off"));
    assert_eq!(level("Unproven"), found);
}

#[test]
fn a_webhook_is_not_told_of_private_mail() {
    let ((home, maildir), receiver) = (start(), Receiver::start(&[]));
    run(&home, "senders set example.org elm.example --category Personal");
    run(&home, &format!("categories update Personal --webhook {}/hook", receiver.url));
    for email in [note("Dinner"), email("desk@elm.example", "Results", CARE)] {
        maildir.deliver("", &email, hours_ago(0), "");
    }
    home.sync();
    let [posted] = receiver.posted().try_into().unwrap();
    assert!(posted.body.contains(&id(&home, "Dinner")));
}

#[test]
fn a_mark_by_the_owner_outlasts_the_removal_of_its_mailbox() {
    let (home, maildir) = start();
    receive(&home, &maildir, &[note("Secret"), note("Open")]);
    run(&home, &format!("emails private {}", id(&home, "Secret")));
    run(&home, "mailboxes remove mail");
    home.add_maildir("mail", &[]);
    home.sync();
    assert_eq!(gets(&home, "all"), ["Open"]);
}
