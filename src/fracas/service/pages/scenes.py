from fracas.service.pages.map_views import Token, tokens_of

__all__ = ["Token", "tokens_of"]
