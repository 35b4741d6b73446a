import json

import pytest
from django.urls import reverse

from accounts import blocks
from accounts.denial import Denied
from tests.rig.tables import person
from tests.rig.visitors import told

pytestmark = pytest.mark.django_db


def test_a_block_hides_chat_one_way(ivan):
    anna = person()
    blocks.block(ivan, anna)
    assert (blocks.blocked_by(ivan.pk), blocks.blocked_by(anna.pk)) == ({anna.pk}, set())


def test_blocking_twice_then_unblocking_from_the_preferences(client, ivan):
    anna = person()
    client.force_login(ivan)
    for _ in range(2):
        answer = client.post(reverse("accounts:block", args=[anna.pk]), headers={"HX-Request": "true"})
        assert json.loads(answer["HX-Trigger"]) == {"toast": {"value": f"You have blocked {anna.username}."}}
    unblock = reverse("accounts:unblock", args=[anna.pk])
    assert client.get("/preferences/").text.count(unblock) == 1
    client.post(unblock)
    assert blocks.blocked_by(ivan.pk) == set()


def test_the_blocked_cannot_undo_it(ivan):
    anna = person()
    blocks.block(ivan, anna)
    blocks.unblock(anna, ivan)
    assert blocks.blocked_by(ivan.pk) == {anna.pk}


def test_nobody_blocks_themselves_or_someone_who_is_not_there(client, ivan):
    client.force_login(ivan)
    assert told(client.post(reverse("accounts:block", args=[ivan.pk]))) == ["You cannot block yourself."]
    assert client.post(reverse("accounts:block", args=[10**30])).status_code == 404


def test_a_block_list_has_an_end(ivan, monkeypatch):
    monkeypatch.setattr(blocks, "MOST_BLOCKS", 1)
    blocks.block(ivan, person())
    with pytest.raises(Denied, match="full"):
        blocks.block(ivan, person())
