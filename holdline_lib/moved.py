"""Where each released module and name is now. Our own code uses only the new paths.

"old.module": "new.module"              a module, or a package with all that is in it
"old.module.name": "new.module:name"    one name
"old.module.*": "new.module"            every name of a module whose path is now a package's
"""

MOVED: dict[str, str] = {
    "calls.accounts": "calls.policy.accounts",
    "calls.admission": "calls.dialling.admission",
    "calls.answers": "calls.results.by_hand",
    "calls.api": "integrations.api",
    "calls.api.upserts": "ledger.importing.upserts",
    "calls.attention": "calls.reporting.attention",
    "calls.batches": "calls.planning.batches",
    "calls.charts": "calls.reporting.charts",
    "calls.conflicts": "calls.results.conflicts",
    "calls.costs": "calls.policy.spend",
    "calls.display": "calls.reporting.display",
    "calls.do_not_call": "calls.policy.do_not_call",
    "calls.downloads": "calls.reporting.downloads",
    "calls.eligibility": "calls.policy.eligibility",
    "calls.exports": "calls.reporting.exports",
    "calls.follow_ups": "calls.planning.follow_ups",
    "calls.following": "calls.dialling.following",
    "calls.hours": "calls.policy.hours",
    "calls.judging": "calls.dialling.settling",
    "calls.mail": "calls.reporting.mail",
    "calls.menu_reading": "calls.menus.reading",
    "calls.menus.*": "calls.menus.learning",
    "calls.numbers": "calls.policy.numbers",
    "calls.placing": "calls.dialling.placing",
    "calls.planning.*": "calls.planning.plans",
    "calls.progress": "calls.results.progress",
    "calls.provider": "calls.providers.calle.client",
    "calls.questions": "calls.results.questions",
    "calls.receipts": "calls.reporting.receipts",
    "calls.replies": "calls.providers.calle.replies",
    "calls.reports": "calls.reporting.reports",
    "calls.requests": "calls.dialling.requests",
    "calls.results.*": "calls.results.rows",
    "calls.rules": "calls.policy.rules",
    "calls.searches": "calls.planning.searches",
    "calls.sweep": "calls.dialling.sweep",
    "calls.vitals": "calls.reporting.vitals",
}
