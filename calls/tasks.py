"""Celery tasks. They carry ids, enter the organisation's scope, and are safe to repeat or lose."""

from uuid import UUID

from celery import shared_task

from calls.dialling import admission, following, hearing, placing, recovery, settling
from calls.dialling import sweep as sweeping
from calls.menus import learning
from calls.records import retention, statistics
from calls.reporting import mail
from organisations.scopes import within


@shared_task
def admit_calls(organisation_id: str, simulated: bool) -> None:
    with within(organisation_id):
        admission.admit_calls(UUID(organisation_id), simulated=simulated)


@shared_task
def fill_lines(organisation_id: str, simulated: bool) -> None:
    with within(organisation_id):
        admission.admit_calls(UUID(organisation_id), simulated=simulated, tidy=False)


@shared_task
def place_call(organisation_id: str, call_id: str) -> None:
    with within(organisation_id):
        placing.place_call(call_id)


@shared_task
def check_call(organisation_id: str, call_id: str) -> None:
    with within(organisation_id):
        following.check_call(call_id)


@shared_task
def judge_call(organisation_id: str, call_id: str) -> None:
    with within(organisation_id):
        settling.judge_call(call_id)


@shared_task
def hear_call(organisation_id: str, call_id: str) -> None:
    with within(organisation_id):
        hearing.hear_call(call_id)


@shared_task
def learn_menu(organisation_id: str, call_id: str) -> None:
    with within(organisation_id):
        learning.learn_menu(call_id)


@shared_task
def repair_rows(organisation_id: str) -> None:
    with within(organisation_id):
        recovery.repair_rows()


@shared_task
def sweep() -> None:
    sweeping.sweep()


@shared_task
def sweep_ended_searches() -> None:
    sweeping.sweep_ended_searches()


@shared_task
def send_mail() -> None:
    mail.send_due_mail()


@shared_task
def purge_speech() -> None:
    retention.purge_once_a_day()


@shared_task
def refresh_statistics() -> None:
    statistics.refresh_statistics()
