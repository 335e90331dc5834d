from fracas.web.refresher import Refresher


class Latest(Refresher):
    ask = Refresher.request
