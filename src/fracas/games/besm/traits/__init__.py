"""The enhancements, limiters and Attributes. To define one in a file here is all that it takes."""
