"""Telegram: groups, forum topics and private chats, through python-telegram-bot."""

from pathlib import Path

LOCALES = Path(__file__).with_name("locales")
