"""Bir alanda hangi değerler var, türü nedir, kayıtlar ona göre nasıl süzülür ve dizilir?"""
