"""Telegram: groups, forum topics and private chats, through python-telegram-bot."""
