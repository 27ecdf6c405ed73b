"""Who may use each route, and what its arguments name. A route or task that is not here fails the walk.

Roles are spelt out, not read from the views, so that a view with the wrong permission fails.
An argument is the name of a row from `furnishing.py`, or a literal. `writers` is who may do more than GET.
"""

from dataclasses import dataclass

ADMINS = frozenset({"admin"})
CALLERS = ADMINS | {"coordinator"}
AUDITORS = ADMINS | {"auditor"}
EXPORTERS = CALLERS | AUDITORS
MEMBERS = EXPORTERS | {"viewer"}
OPERATORS = frozenset({"operator"})
SIGNED_IN = MEMBERS | OPERATORS | {"leaver"}
ANYONE = SIGNED_IN | {"signed out"}
NOBODY = frozenset()


@dataclass
class Rule:
    readers: frozenset
    arguments: tuple
    writers: frozenset
    query: str
    deleters: frozenset

    def allows(self, method):
        return {"GET": self.readers, "DELETE": self.deleters}.get(method, self.writers)


def rule(readers, *arguments, writers=None, query="", deleters=None):
    writers = readers if writers is None else writers
    return Rule(readers, arguments, writers, query, writers if deleters is None else deleters)


def each(names, *args, **options):
    """`names` is "namespace: one two three"."""
    namespace, colon, rest = names.rpartition(":")
    return {f"{namespace}{colon}{name}": rule(*args, **options) for name in rest.split()}


PAGES = {
    **each("calls: home batches unresolved reports routes", MEMBERS),
    **each("calls: new_search stop_all start_again resume", CALLERS),
    **each("calls: batch batch_live shortlist", MEMBERS, "batch"),
    **each("calls: confirm cancel plan_afresh", CALLERS, "plan"),
    **each("calls: ask_row_again ring_unresolved", CALLERS, "batch", "row"),
    "calls:choose_questions": rule(CALLERS, query="list={list}&place={target}&set={probe_set}"),
    "calls:ask_again": rule(CALLERS, "batch"),
    "calls:receipt": rule(EXPORTERS, "batch"),
    "calls:row_receipt": rule(EXPORTERS, "batch", "row"),
    "calls:export": rule(EXPORTERS, "batch", "xlsx"),
    "calls:answers": rule(MEMBERS, "batch", "row", writers=CALLERS),
    "calls:answer": rule(MEMBERS, "batch", "row", 1, writers=CALLERS),
    "calls:mark_gone": rule(CALLERS, "fact"),
    "calls:undo_mark": rule(MEMBERS, "fact", writers=CALLERS),
    "calls:choose_columns": rule(CALLERS, "list"),
    **each("calls: verifying list_corrections", MEMBERS, "list"),
    **each("calls: schedule plan_share", CALLERS, "list"),
    "calls:corrections": rule(MEMBERS),
    "calls:decide_corrections": rule(CALLERS),
    "calls:export_corrections": rule(EXPORTERS, "csv"),
    "calls:export_list_corrections": rule(EXPORTERS, "list", "csv"),
    "calls:place": rule(MEMBERS, "target"),
    "calls:place_routes": rule(MEMBERS, "target", writers=CALLERS),
    "calls:block_place": rule(CALLERS, "target"),
    "calls:decide_route": rule(CALLERS, "route"),
    "calls:do_not_call": rule(MEMBERS, writers=CALLERS),
    "calls:lift": rule(ADMINS, "do_not_call"),
    "calls:calling_settings": rule(ADMINS),
    **each("placements: cases report board", MEMBERS),
    **each("placements: new_case plan_round ring_ins", CALLERS),
    **each("placements: change_case close_case reopen_case", CALLERS, "case"),
    **each("placements: step refusal", CALLERS, "case", "target"),
    "placements:case": rule(MEMBERS, "case"),
    "placements:choice_sheet": rule(MEMBERS, "case", writers=CALLERS),
    "placements:delete_case": rule(ADMINS, "case"),
    "placements:report_file": rule(EXPORTERS, "csv"),
    "placements:plan_round_again": rule(CALLERS, "plan"),
    "placements:ring_in": rule(CALLERS, "target"),
    "placements:settings": rule(ADMINS),
    **each("records: records export leave", ADMINS),
    **each("ledger: lists known", MEMBERS),
    **each("ledger: upload upload_changes skipped_rows discard_upload", CALLERS, "upload"),
    **each("ledger: edit_list key_columns delete_list update_list add_place", CALLERS, "list"),
    **each("ledger: edit_place archive_place", CALLERS, "target"),
    "ledger:new_upload": rule(CALLERS),
    "ledger:list": rule(MEMBERS, "list"),
    "gate:probe_sets": rule(MEMBERS),
    "gate:probe_set": rule(MEMBERS, "probe_set"),
    "gate:new_probe_set": rule(CALLERS),
    **each("gate: edit_probe_set copy_probe_set archive_probe_set add_question", CALLERS, "probe_set"),
    **each("gate: edit_question remove_question arrange_question", CALLERS, "probe_set", "bed_available"),
    "rehearsal:new": rule(CALLERS, "probe_set"),
    "rehearsal:report": rule(MEMBERS, "rehearsal"),
    "rehearsal:call": rule(MEMBERS, "rehearsal", 1),
    **each("integrations: webhooks new_webhook slack disconnect_slack", ADMINS),
    **each(
        "integrations: webhook edit_webhook rotate_secret remove_webhook ping replay_failed",
        ADMINS,
        "endpoint",
    ),
    **each("integrations: your_slack unlink_slack", MEMBERS),
    "integrations:replay": rule(ADMINS, "delivery"),
    "integrations:remove_slack_link": rule(ADMINS, "slack_link"),
    **each("organisations: details people keys new_key provider remove_provider", ADMINS),
    **each("organisations: member remove_member disconnect_member", ADMINS, "membership"),
    **each("organisations: invite_again withdraw_invitation", ADMINS, "invitation"),
    **each("organisations: trail export_trail verify_trail", AUDITORS),
    **each("organisations: account second_factor end_look", SIGNED_IN),
    "organisations:revoke_key": rule(ADMINS, "key"),
    **each("organisations: switch disconnect", MEMBERS, query="organisation={organisation}"),
    "organisations:session": rule(ANYONE),
    "organisations:join": rule(ANYONE, "invitation_token"),
}

SIGNING_IN = {
    **each(
        "account_login account_logout account_inactive account_reset_password account_reset_password_done",
        ANYONE,
    ),
    **each(
        "account_reset_password_from_key_done openid_connect_login mfa_authenticate mfa_login_webauthn",
        ANYONE,
    ),
    "account_reset_password_from_key": rule(ANYONE, "0", "no-such-key"),
    "openid_connect_callback": rule(NOBODY, "northmere"),
    **each("account_reauthenticate account_change_password account_set_password mfa_index", SIGNED_IN),
    **each("mfa_activate_totp mfa_add_webauthn mfa_list_webauthn mfa_generate_recovery_codes", SIGNED_IN),
    # These act on one's own second factor, and only a bystander in the furnished organisation has any.
    **each("mfa_deactivate_totp mfa_view_recovery_codes mfa_download_recovery_codes", NOBODY),
    **each("mfa_reauthenticate mfa_reauthenticate_webauthn", SIGNED_IN),
    **each("mfa_edit_webauthn mfa_remove_webauthn", NOBODY, "passkey"),
}

ADMIN = {
    **each("admin: index login password_change jsi18n", AUDITORS | OPERATORS),
    "admin:logout": rule(ANYONE),
    "admin:app_list": rule(AUDITORS, "gate"),
    # No field offers one, so it must answer nobody.
    "admin:autocomplete": rule(NOBODY, query="app_label=gate&model_name=review&field_name=field"),
    **each(
        "admin: gate_fieldverdict_changelist gate_fieldverdict_rates gate_fieldverdict_labelled_calls",
        AUDITORS,
    ),
    **each("admin: gate_fieldverdict_undisclosed gate_fieldverdict_unchecked", AUDITORS),
    **each("admin: gate_fieldverdict_call gate_fieldverdict_judge_again", AUDITORS, "call"),
    **each("admin: gate_fieldverdict_change gate_fieldverdict_play", AUDITORS, "verdict"),
    "admin:gate_fieldverdict_wording": rule(AUDITORS, "verdict", 0),
    **each(
        "admin: organisations_organisation_changelist organisations_organisation_add "
        "organisations_user_changelist",
        OPERATORS,
    ),
    **each(
        "admin: organisations_organisation_look organisations_organisation_invite "
        "organisations_organisation_history",
        OPERATORS,
        "organisation",
    ),
    **each("admin: organisations_user_change organisations_user_history", OPERATORS, "user"),
    "admin:organisations_organisation_change": rule(OPERATORS, "organisation", writers=NOBODY),
    "admin:organisations_organisation_delete": rule(NOBODY, "organisation"),
    "admin:organisations_user_delete": rule(NOBODY, "user"),
    "admin:organisations_user_add": rule(NOBODY),
    # Routes with no name go by their pattern.
    "admin/organisations/organisation/<path:object_id>/": rule(AUDITORS | OPERATORS, "organisation"),
    "admin/organisations/user/<path:object_id>/": rule(AUDITORS | OPERATORS, "user"),
    "admin/(?P<url>.*)$": rule(NOBODY, "nowhere/"),
}

# Here a role means a key with every scope, made by a member with that role.
API = {
    **each("api: schema docs", ANYONE),
    **each("api: key-list judge-list call-list fact-list calling-list", MEMBERS),
    **each(
        "api: batch-list target-list list-list probe-set-list menu-route-list do-not-call-list",
        MEMBERS,
        writers=CALLERS,
    ),
    **each("api: batch-detail batch-plan batch-results", MEMBERS, "batch"),
    **each("api: batch-confirm batch-cancel batch-plan-afresh", CALLERS, "plan"),
    **each("api: batch-ask-again batch-answers-record-answer", CALLERS, "batch"),
    **each("api: batch-downloads-export batch-downloads-receipt", EXPORTERS, "batch"),
    **each(
        "api: import-detail import-choices import-confirm import-skipped import-changes", CALLERS, "upload"
    ),
    **each("api: menu-route-approve menu-route-retire", CALLERS, "route"),
    **each("api: import-list calling-resume calling-start calling-stop", CALLERS),
    **each("api: verdict-list review-list audit-trail-list", AUDITORS),
    **each("api: verdict-detail verdict-release verdict-review", AUDITORS, "verdict"),
    **each("api: case-list round-list", MEMBERS, writers=CALLERS),
    **each("api: bed-board-list bed-board-kinds daily-report-list", MEMBERS, query="simulated=false"),
    **each("api: case-homes-options case-homes-choice-sheet", MEMBERS, "case"),
    **each("api: case-holds case-choices", MEMBERS, "case", writers=CALLERS),
    **each("api: case-close case-reopen", CALLERS, "case"),
    "api:case-detail": rule(MEMBERS, "case", writers=CALLERS, deleters=ADMINS),
    "api:hold-detail": rule(MEMBERS, "hold", writers=CALLERS),
    "api:daily-report-export": rule(EXPORTERS, query="simulated=false"),
    "api:call-back-list": rule(MEMBERS),
    "api:call-back-plan": rule(CALLERS, "unfinished_row"),
    "api:ring-in-list": rule(CALLERS, query="text=home"),
    "api:target-ring-in": rule(MEMBERS, "target", writers=CALLERS, query="simulated=false"),
    "api:hub": rule(MEMBERS, writers=ADMINS),
    "api:target-detail": rule(MEMBERS, "target", writers=CALLERS),
    "api:target-facts-facts": rule(MEMBERS, "target"),
    "api:list-detail": rule(MEMBERS, "list", writers=CALLERS),
    "api:list-period-schedule": rule(MEMBERS, "list", writers=CALLERS),
    "api:list-period-verification": rule(MEMBERS, "list"),
    "api:list-period-todays-share": rule(CALLERS, "list"),
    **each("api: correction-list correction-changes", MEMBERS),
    **each("api: correction-accept correction-reject", CALLERS),
    "api:correction-export": rule(EXPORTERS),
    "api:probe-set-detail": rule(MEMBERS, "probe_set", writers=CALLERS),
    "api:call-detail": rule(MEMBERS, "call"),
    "api:call-judge-again": rule(AUDITORS, "call"),
    "api:fact-detail": rule(MEMBERS, "fact"),
    **each("api: fact-retract fact-restore", CALLERS, "fact"),
    "api:do-not-call-detail": rule(ADMINS, "do_not_call"),
    "api:calling-set-rules": rule(ADMINS),
    **each("integrations_api: webhook-list delivery-list", ADMINS),
    **each(
        "integrations_api: webhook-detail webhook-ping webhook-replay-failed webhook-rotate-secret",
        ADMINS,
        "endpoint",
    ),
    **each("integrations_api: delivery-detail delivery-replay", ADMINS, "delivery"),
}

# Doors for machines, which no session or API key opens. The doorbell hears anyone and tells them nothing.
HOOKS = {
    "metrics": rule(NOBODY),
    "integrations:slack_requests": rule(NOBODY, "organisation"),
    **each("calls: doorbell retell_doorbell", ANYONE),
}

ROUTES = {**PAGES, **SIGNING_IN, **ADMIN, **API, **HOOKS}

# What a POST must carry to get past validation to the check of who is asking.
BODIES = {"api:fact-retract": {"why": "gone"}, "api:fact-restore": {"why": "gone"}}

# Ids in forms that the walk cannot reach or fill in by itself: (route, field, row, the rest of the body).
IDS_IN_HIDDEN_FORMS = [
    ("calls:decide_corrections", "chosen", "proven_correction", {"reject": ""}),
    ("organisations:switch", "organisation", "organisation", {}),
    ("admin:gate_fieldverdict_wording", "calls", "call", {"wording": "Have you any room?", "add": ""}),
    ("admin:gate_fieldverdict_changelist", "chosen", "verdict", {"finding": "rightly_withheld"}),
]

# Every id that the API takes in a body: (route, field, the row it names, the rest of a valid body).
BED = {"name": "bed_available", "type": "yes_no", "question": "Do you have a nursing bed free today?"}
PLACES = [{"external_id": "A", "name": "Oak House", "phone": "+442079460003"}]
CASE = {"reference": "A", "simulated": True, "probes": [BED]}
IDS_IN_API_BODIES = [
    ("api:correction-accept", "ids", ["proven_correction"], {}),
    ("api:correction-reject", "ids", ["proven_correction"], {}),
    ("api:list-period-schedule", "probe_set", "probe_set", {}),
    ("api:import-confirm", "overwrite", ["correction"], {"confirm": True, "version": 1}),
    ("api:batch-list", "targets", ["target"], {"simulated": True, "probes": [BED]}),
    ("api:batch-list", "list", "list", {"simulated": True, "probes": [BED]}),
    ("api:batch-list", "probe_set", "probe_set", {"simulated": True, "targets": PLACES}),
    ("api:batch-ask-again", "rows", ["unfinished_row"], {}),
    ("api:batch-answers-record-answer", "row", "row", {"probe": "bed_available", "value": "no"}),
    ("api:case-list", "targets", ["target"], CASE),
    ("api:case-list", "list", "list", CASE),
    ("api:case-list", "probe_set", "probe_set", {"reference": "A", "simulated": True, "targets": PLACES}),
    ("api:case-detail", "targets", ["target"], {}),
    ("api:case-detail", "list", "list", {}),
    ("api:case-holds", "target", "target", {}),
    ("api:case-choices", "chosen", ["target"], {}),
    ("api:round-list", "cases", ["case"], {}),
    ("api:do-not-call-list", "target", "target", {"simulated": False}),
    (
        "api:menu-route-list",
        "target",
        "target",
        {"simulated": False, "goal": "beds", "steps": [{"keys": "1"}]},
    ),
    ("api:target-list", "list", "list", {"targets": PLACES}),
]
# The row that each of the API's id filters names, where that is not the filter's own name.
API_FILTERS = {"webhook": "endpoint", "round": "batch"}

# A task either carries an organisation and one of its rows, or sweeps every organisation in turn.
TASKS_OF_A_CALL = {
    "calls.tasks.place_call",
    "calls.tasks.check_call",
    "calls.tasks.judge_call",
    "calls.tasks.hear_call",
    "calls.tasks.learn_menu",
}
TASKS_OF_A_ROW = {
    "ledger.tasks.work_on_upload": "waiting_upload",
    "rehearsal.tasks.play_aloud": "rehearsal",
    "rehearsal.tasks.play_rehearsal": "rehearsal",
    "integrations.tasks.send_webhooks": "endpoint",
    "integrations.tasks.advance_slack_search": "slack_search",
}
TASKS_OF_AN_ORGANISATION = {"calls.tasks.admit_calls", "calls.tasks.fill_lines", "calls.tasks.repair_rows"}
SWEEPS = {
    "organisations.tasks.clear_sessions",
    "calls.tasks.sweep",
    "calls.tasks.sweep_ended_searches",
    "calls.tasks.send_mail",
    "calls.tasks.purge_speech",
    "calls.tasks.refresh_statistics",
    "placements.tasks.sweep_cases",
    "ledger.tasks.sweep_uploads",
    "rehearsal.tasks.sweep_rehearsals",
    "integrations.tasks.sweep_outbound",
    "integrations.tasks.prune_deliveries",
}
