from fracas.web.setup_page import usual_attack_fields

__all__ = ["usual_attack_fields"]
