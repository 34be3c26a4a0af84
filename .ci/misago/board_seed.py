"""The accounts of the test board. tests/forums/standins/misago.py plays them."""

import os

from django.contrib.auth import get_user_model
from misago.acl.cache import clear_acl_cache
from misago.acl.models import Role
from misago.categories.models import Category, CategoryRole, RoleCategoryACL
from misago.conf.cache import clear_settings_cache
from misago.conf.models import Setting
from misago.users.avatars.dynamic import set_avatar
from misago.users.models import Rank

PASSWORD = "s3cret-0f-the-referee"
PLAYERS = ("Ann", "Ben", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal", "Ivy", "Jon", "Kim", "Lee", "Gamemaster")
REFEREE = ("Moderator", "Private threads moderator")  # as docs/reference/forums.md says to set it up


def seed():
    # The default avatar is fetched from Gravatar.
    for name, value in {"default_avatar": "dynamic", "forum_address": os.environ["BOARD_URL"]}.items():
        Setting.objects.filter(setting=name).update(dry_value=value)
    clear_settings_cache()
    add_roles()
    for name in PLAYERS:
        add_account(name, "Private threads", "Scripted")
    # A whole game and the connector's own tests each get an inbox to themselves.
    add_account("referee", *REFEREE)
    add_account("connector", *REFEREE)
    add_account("warden", *REFEREE, "Renaming users")
    add_account("member", "Private threads")
    add_account("Newcomer", "Private threads", "Scripted", "Queued")
    add_account("Hermit", rank=Rank.objects.create(name="No private threads", slug="none"))
    clear_acl_cache()


def add_roles():
    threads = "misago.threads.permissions.threads"
    Role.objects.create(name="Scripted", permissions={threads: {"can_omit_flood_protection": True}})
    RoleCategoryACL.objects.create(
        role=Role.objects.create(name="Queued"),
        category=Category.objects.get(slug="first-category"),
        category_role=CategoryRole.objects.create(
            name="Queued", permissions={threads: {"require_replies_approval": 1}}
        ),
    )


def add_account(name, *roles, **fields):
    user = get_user_model().objects.create_user(name, f"{name.lower()}@example.org", PASSWORD, **fields)
    set_avatar(user)
    user.roles.add(*(Role.objects.get(name=role) for role in roles))
    user.update_acl_key()
    user.save()
