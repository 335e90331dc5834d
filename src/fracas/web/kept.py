from fracas.web.json_file import JsonFile

Kept = JsonFile
