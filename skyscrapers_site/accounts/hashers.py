import threading

from django.contrib.auth.hashers import Argon2PasswordHasher

_hashing_slots = threading.BoundedSemaphore(4)


class Argon2Hasher(Argon2PasswordHasher):
    """Argon2id with 19 MiB a hash, and only a few hashes at once. Django's default is 100 MiB
    with no bound, so a class that signs in together would take gigabytes."""

    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1

    def encode(self, password: str, salt: str) -> str:
        with _hashing_slots:
            return super().encode(password, salt)

    def verify(self, password: str, encoded: str) -> bool:
        with _hashing_slots:
            return super().verify(password, encoded)
