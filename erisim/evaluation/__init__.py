"""Değerlendirme: ölçüler, TREC dosyaları ve sistem karşılaştırması."""
