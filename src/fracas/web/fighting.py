from fracas.web.new_fight import fight_address, start_fight

__all__ = ["fight_address", "start_fight"]
