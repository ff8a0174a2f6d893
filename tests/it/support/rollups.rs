//! The running totals beside a recount. Every test's installation is checked as it is dropped.

/// A query for the number of rows in which they differ.
pub fn differences() -> String {
    let group = "owner_id, mailbox_id, category_id, level, withheld, plausible";
    let tables = [
        ("track_tallies", "track, emails, size", "track, COUNT(*), SUM(size)", "", "7"),
        ("day_tallies", "date, emails", "date - date % 86400000, COUNT(*)", "", "7"),
        (
            "sender_tallies",
            "sender_domain, sender_address, kinds, emails, is_read, is_answered, is_starred, can_unsubscribe",
            "sender_domain, sender_address, kinds & 1, COUNT(*), SUM(is_read), SUM(is_answered), SUM(is_starred),
             SUM(can_unsubscribe)",
            "AND sender_domain IS NOT NULL",
            "7, 8, 9",
        ),
    ];
    let counts = tables.map(|(table, kept, counted, only, keys)| {
        let kept = format!("SELECT {group}, {kept} FROM {table}");
        let counted = format!(
            "SELECT {group}, {counted} FROM emails WHERE gone_at IS NULL {only} GROUP BY 1, 2, 3, 4, 5, 6, {keys}"
        );
        format!(
            "(SELECT COUNT(*) FROM ({kept} EXCEPT {counted}) AS extra)
             + (SELECT COUNT(*) FROM ({counted} EXCEPT {kept}) AS missing)"
        )
    });
    format!("SELECT {}", counts.join(" + "))
}
