from fracas.web.forms.scalars import field_label

__all__ = ["field_label"]
