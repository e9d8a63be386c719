"""Kullanıcının dosyalarından kayıtlara."""
