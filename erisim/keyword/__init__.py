"""Sözcükle arama: kayıt listelerinden en iyi k sonuca."""
